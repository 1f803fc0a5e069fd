// `runtime::Host`, as calls to web/src/engine/host.ts, and one function of embind's that a minifier breaks.

addToLibrary({
  lockstep_host_new_cells: (element, length) => Module.host.newCells(element, length),

  lockstep_host_release: (value) => void Module.host.take(value),

  lockstep_host_pack_words: (argument, format, pitch, words, count) =>
    Module.host.write(argument, Module.host.view(format, HEAP32.buffer, words, count * 4), pitch),

  lockstep_host_pack_cells: (argument, cells) => Module.host.pack(argument, cells),

  lockstep_host_check_rows: (argument) => Module.host.checkRows(argument),

  lockstep_host_warn__deps: ['$UTF8ToString'],
  lockstep_host_warn: (text, hint) => Module.host.warnings.push([UTF8ToString(text), UTF8ToString(hint)]),
  lockstep_host_get: (cells, position) => Module.host.cells(cells)[position],

  lockstep_host_set: (cells, position, value) => {
    Module.host.cells(cells)[position] = value;
  },

  lockstep_host_get_all: (list, first, stride, numbers, count) =>
    Module.host.getAll(list, first, stride, HEAPF64.subarray(numbers >> 3, (numbers >> 3) + count)),

  lockstep_host_copy: (rank, shape, from, fromStrides, fromOffset, to, toStrides, toOffset) => {
    const axes = (list) => HEAP32.subarray(list >> 2, (list >> 2) + rank);
    Module.host.copy(
      axes(shape),
      { cells: Module.host.cells(from), strides: axes(fromStrides), offset: fromOffset },
      { cells: Module.host.cells(to), strides: axes(toStrides), offset: toOffset },
    );
  },

  lockstep_host_find_nonzero: (value, rowLength, pitch, length) =>
    Module.host.findNonzero(value, rowLength, pitch, length),

  // embind pops a pointer and then its destructor. webpack's minifier makes that `list.pop()(list.pop())`,
  // which calls the pointer.
  $runDestructors: (destructors) => {
    for (let i = destructors.length - 2; i >= 0; i -= 2) destructors[i](destructors[i + 1]);
    destructors.length = 0;
  },
});
