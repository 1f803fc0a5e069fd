// TensorFlow.js, in production mode.
import { spellings, uploader } from './tensors.js';

/** A backend reads the flags once, so one that was made under other flags is made again. */
async function start(tf, backend, flags) {
  const factory = tf.findBackendFactory(backend);
  const missing = () => new Error(`TensorFlow.js has no ${backend} backend here`);
  if (!factory) throw missing();
  if (Object.entries(flags).some(([name, value]) => tf.env().getFlags()[name] !== value)) {
    tf.removeBackend(backend);
    tf.env().reset();
    for (const [name, value] of Object.entries(flags)) tf.env().set(name, value);
    tf.registerBackend(backend, factory);
  }
  tf.enableProdMode();
  if (!(await tf.setBackend(backend))) throw missing();
}

// A read stays outside `tidy`, which would search the values for tensors, one by one.
function readNow(tensor) {
  const values = tensor.dataSync();
  tensor.dispose();
  return values;
}

async function readLater(tensor) {
  const values = await tensor.data();
  tensor.dispose();
  return values;
}

function tensorflow(backend, flags, read = readNow) {
  return async (workload, n, inputs) => {
    if (!workload.tensorflow) return undefined;
    const { tf } = globalThis.peers;
    await start(tf, backend, flags);
    const upload = uploader(workload, inputs, tf.tensor);

    function compute(operations) {
      const [first, ...rest] = upload();
      let state = first;
      for (let step = 0; step < (workload.steps ?? 1); step++) {
        const previous = state;
        state = tf.tidy(() => operations(tf, previous, ...rest));
        tf.dispose(previous);
      }
      tf.dispose(rest);
      return state;
    }
    const ways = spellings(workload.tensorflow).map(([name, operations]) => [
      name,
      () => read(compute(operations)),
    ]);
    return { ways: Object.fromEntries(ways) };
  };
}

// Left alone, it refuses a renderer that the browser calls slow.
export const tensorflowOnWebGL = (version) =>
  tensorflow('webgl', { SOFTWARE_WEBGL_ENABLED: true, WEBGL_VERSION: version });

// Left alone, it computes on the CPU when the inputs have under 1000 cells, as those of the small calls do.
export const tensorflowOnWebGPU = tensorflow('webgpu', { WEBGPU_CPU_FORWARD: false }, readLater);

// peers.js holds only the build with SIMD and without threads.
export const tensorflowOnWasm = tensorflow('wasm', { WASM_HAS_MULTITHREAD_SUPPORT: false });
