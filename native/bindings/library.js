// `runtime::Host`, as calls to web/src/engine/host.ts.

addToLibrary({
  lockstep_host_copy: (value, format, pitch, words, count) =>
    Module.host.write(value, Module.host.view(format, HEAP32.buffer, words, count * 4), pitch),

  lockstep_host_element: (value, position) => Module.host.element(value, position),

  lockstep_host_find_nonzero: (value, rowLength, pitch, length) =>
    Module.host.findNonzero(value, rowLength, pitch, length),
});
