// Lockstep and GPU.js: one interface, so one piece of code runs both, with the same kernel and arguments.

function feedBackByLoop(kernel, steps, [first, ...rest]) {
  return async () => {
    let state = first;
    for (let step = 0; step < steps; step++) {
      const previous = state;
      state = await kernel(previous, ...rest);
      previous.delete?.();
    }
    const result = (await state.toArray?.()) ?? state;
    state.delete?.();
    return result;
  };
}

function feedBackByPipeline(gpu, kernel, steps, inputs) {
  function record(first, ...rest) {
    let state = first;
    for (let step = 0; step < steps; step++) state = kernel(state, ...rest);
    return state;
  }
  const pipeline = gpu.createPipeline(record);
  return () => pipeline(...inputs);
}

/** `library()` gives the class `GPU`. `tunings` holds, by name, the settings to try on the kernel. */
function kernelLibrary(library, mode, tunings) {
  return (workload, n, inputs) => {
    const gpu = new (library())({ mode });
    const { steps } = workload;
    const ways = {};
    for (const [name, tuning] of Object.entries(tunings)) {
      const create = (settings) =>
        gpu.createKernel(workload.kernel, {
          output: workload.output(n),
          constants: workload.constants?.(n),
          ...tuning,
          ...settings,
        });
      if (steps) {
        ways[`${name}, loop`] = feedBackByLoop(create({ pipeline: true, immutable: true }), steps, inputs);
        ways[`${name}, createPipeline`] = feedBackByPipeline(gpu, create(), steps, inputs);
      } else {
        const kernel = create();
        ways[name] = () => kernel(...inputs);
      }
    }
    return { ways, end: () => gpu.destroy(), gpu };
  };
}

const UNTUNED = { defaults: {} };
// Where its probe distrusts the driver, GPU.js guards every division. Its manual lets a user turn that off.
const TUNED_FOR_WEBGL = { ...UNTUNED, unguarded: { fixIntegerDivisionAccuracy: false } };

export const lockstep = (mode) => kernelLibrary(() => globalThis.GPU, mode, UNTUNED);
export const gpujs = (mode) =>
  kernelLibrary(() => globalThis.peers.GPUjs, mode, mode.startsWith('webgl') ? TUNED_FOR_WEBGL : UNTUNED);
