// Lockstep and GPU.js: one interface, so one piece of code runs both, with the same kernel and arguments.
import { passesOf } from './passes.js';

function feedBackByLoop(kernel, passes, [first, ...rest]) {
  return async () => {
    let state = first;
    for (const more of passes) {
      const previous = state;
      state = await kernel(previous, ...rest, ...more);
      previous.delete?.();
    }
    const result = (await state.toArray?.()) ?? state;
    state.delete?.();
    return result;
  };
}

function feedBackByPipeline(gpu, kernel, passes, inputs) {
  function record(first, ...rest) {
    let state = first;
    for (const more of passes) state = kernel(state, ...rest, ...more);
    return state;
  }
  const pipeline = gpu.createPipeline(record, { threads: false });
  return () => pipeline(...inputs);
}

function onDeviceArrays(gpu, compute, inputs) {
  return async () => {
    const arrays = inputs.map((input) => gpu.deviceArrayFrom(input));
    const result = compute(...arrays);
    const values = await result.toArray();
    for (const array of [...arrays, result]) array.delete();
    return values;
  };
}

/** `library()` gives the class `GPU`. `tunings` holds, by name, the settings to try on the kernel. */
function kernelLibrary(library, mode, tunings) {
  return (workload, n, inputs) => {
    if (workload.arrays && !library().DeviceArray) return undefined;
    const gpu = new (library())({ mode });
    const end = () => gpu.destroy();
    if (workload.arrays) return { ways: { arrays: onDeviceArrays(gpu, workload.arrays, inputs) }, end, gpu };
    const passes = passesOf(workload, n);
    const ways = {};
    for (const [name, tuning] of Object.entries(tunings)) {
      const create = (settings) =>
        gpu.createKernel(workload.kernel, {
          output: workload.output(n),
          constants: workload.constants?.(n),
          ...tuning,
          ...settings,
        });
      if (passes) {
        ways[`${name}, loop`] = feedBackByLoop(create({ pipeline: true, immutable: true }), passes, inputs);
        ways[`${name}, createPipeline`] = feedBackByPipeline(gpu, create(), passes, inputs);
      } else {
        const kernel = create();
        ways[name] = () => kernel(...inputs);
      }
    }
    return { ways, end, gpu };
  };
}

const UNTUNED = { defaults: {} };
// Where its probe distrusts the driver, GPU.js guards every division. Its manual lets a user turn that off.
const TUNED_FOR_WEBGL = { ...UNTUNED, unguarded: { fixIntegerDivisionAccuracy: false } };

export const lockstep = (mode) => kernelLibrary(() => globalThis.GPU, mode, UNTUNED);
export const gpujs = (mode) =>
  kernelLibrary(() => globalThis.peers.GPUjs, mode, mode.startsWith('webgl') ? TUNED_FOR_WEBGL : UNTUNED);
