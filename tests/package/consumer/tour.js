// A little of each part of the library, for the tools that rewrite it or run it in a realm of their own.
// A classic script, as gather.js is. Its outcome is in tour-outcome.json.
globalThis.tour = async (GPU, mode) => {
  const gpu = new GPU({ mode });
  const plain = (list) => Array.from(list, (item) => (typeof item === 'number' ? item : plain(item)));
  const messageOf = (action) => {
    try {
      return action();
    } catch (error) {
      return error instanceof Error && error.message.split('\n')[0];
    }
  };
  function twice(values) {
    return 2 * values[this.thread.x];
  }
  // As text, so that a minifier leaves the argument its name.
  const FIRST_VALUE = 'function (values) { return values[0]; }';
  const make = (settings) => gpu.createKernel(twice, { output: [2], ...settings });
  const [kernel, resident] = [make(), make({ pipeline: true })];
  const pair = Float32Array.of(1, 2);
  const context = kernel.backend === 'cpu' ? undefined : gpu.context;

  const outcome = {
    typed: kernel(pair) instanceof Float32Array,
    textures: plain(kernel(resident(pair))),
    pipeline: plain(await gpu.createPipeline((values) => kernel(kernel(values)))(pair)),
    promise: plain(await make({ asyncMode: true })(pair)),
    deviceArray: plain(
      gpu
        .deviceArrayFrom([pair, [3, 4]])
        .transpose()
        .toArray(),
    ),
    saved: plain(gpu.createKernel(JSON.parse(JSON.stringify(kernel)))(pair)),
    exported: plain(new Function(`return ${kernel.toString(pair)}`)()({ context })(pair)),
    badSource: messageOf(() => gpu.createKernel('function () { return größe𝑥; }', { output: [1] })()),
    badArgument: messageOf(() => gpu.createKernel(FIRST_VALUE, { output: [1] })([1, '2'])),
  };
  await gpu.destroy();
  return outcome;
};
