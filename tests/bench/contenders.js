// Each contender turns a workload into `{ run, end }`. A run starts and ends with arrays on the host.
import { flatten } from './data.js';

function kernelLibrary(library, mode) {
  return (workload, n, [first, ...rest]) => {
    const gpu = new (library())({ mode });
    const { steps } = workload;
    const kernel = gpu.createKernel(workload.kernel, {
      output: workload.output(n),
      constants: workload.constants?.(n),
      ...(steps && { pipeline: true, immutable: true }),
    });
    function iterate() {
      let state = first;
      for (let step = 0; step < steps; step++) {
        const previous = state;
        state = kernel(previous, ...rest);
        previous.delete?.();
      }
      const result = state.toArray?.() ?? state;
      state.delete?.();
      return result;
    }
    return { run: steps ? iterate : () => kernel(first, ...rest), end: () => gpu.destroy() };
  };
}

function tensorflow(backend) {
  return async (workload, n, inputs) => {
    if (!workload.tensorflow) return undefined;
    const { tf } = globalThis.peers;
    if (!(await tf.setBackend(backend))) throw new Error(`TensorFlow.js has no ${backend} backend here`);
    // Rows are joined beforehand, since its users keep their data flat.
    const uploads = inputs.map((input) => {
      if (typeof input === 'number') return () => input;
      const flat = flatten(input);
      const shape = flat === input ? [input.length] : [input.length, input[0].length];
      return () => tf.tensor(flat, shape);
    });
    function run() {
      // `tidy` searches what it is given back for tensors, element by element, so the read comes after it.
      const result = tf.tidy(() => workload.tensorflow(tf, ...uploads.map((upload) => upload())));
      const values = result.dataSync();
      result.dispose();
      return values;
    }
    return { run };
  };
}

export function javascript(workload, n, [first, ...rest]) {
  function run() {
    let state = first;
    for (let step = 0; step < (workload.steps ?? 1); step++) state = workload.javascript(n, state, ...rest);
    return state;
  }
  return { run };
}

const lockstep = (mode) => kernelLibrary(() => globalThis.GPU, mode);
const gpujs = (mode) => kernelLibrary(() => globalThis.peers.GPUjs, mode);

/** Who runs against whom, by Lockstep's mode. */
export const RACES = {
  webgl2: {
    title: 'WebGL2',
    contenders: {
      Lockstep: lockstep('webgl2'),
      'GPU.js': gpujs('webgl2'),
      'TensorFlow.js': tensorflow('webgl'),
      JavaScript: javascript,
    },
  },
  webgl: {
    title: 'WebGL1',
    contenders: { Lockstep: lockstep('webgl'), 'GPU.js': gpujs('webgl'), JavaScript: javascript },
  },
  cpu: {
    title: 'CPU (WebAssembly)',
    contenders: {
      Lockstep: lockstep('cpu'),
      'GPU.js': gpujs('webasm'),
      'TensorFlow.js': tensorflow('wasm'),
      JavaScript: javascript,
    },
  },
};
