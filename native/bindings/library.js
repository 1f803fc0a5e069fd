// `runtime::Host`, as calls to web/src/engine/host.ts, and one function of embind's that a minifier breaks.

addToLibrary({
  lockstep_host_copy: (value, format, pitch, words, count) =>
    Module.host.write(value, Module.host.view(format, HEAP32.buffer, words, count * 4), pitch),

  lockstep_host_element: (value, position) => Module.host.element(value, position),

  lockstep_host_find_nonzero: (value, rowLength, pitch, length) =>
    Module.host.findNonzero(value, rowLength, pitch, length),

  // embind pops a pointer and then its destructor. webpack's minifier makes that `list.pop()(list.pop())`,
  // which calls the pointer.
  $runDestructors: (destructors) => {
    for (let i = destructors.length - 2; i >= 0; i -= 2) destructors[i](destructors[i + 1]);
    destructors.length = 0;
  },
});
