// TensorFlow.js, in production mode.
import { spellings, uploader } from './tensors.js';

/** A backend reads the flags once, so one that was made under other flags is made again. */
async function start(tf, backend, flags) {
  const factory = tf.findBackendFactory(backend);
  if (Object.entries(flags).some(([name, value]) => tf.env().getFlags()[name] !== value)) {
    tf.removeBackend(backend);
    tf.env().reset();
    for (const [name, value] of Object.entries(flags)) tf.env().set(name, value);
    tf.registerBackend(backend, factory);
  }
  tf.enableProdMode();
  if (!(await tf.setBackend(backend))) throw new Error(`TensorFlow.js has no ${backend} backend here`);
}

function tensorflow(backend, flags) {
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
    // The read stays outside `tidy`, which would search the values for tensors, one by one.
    function run(operations) {
      const result = compute(operations);
      const values = result.dataSync();
      result.dispose();
      return values;
    }
    const ways = spellings(workload.tensorflow).map(([name, operations]) => [name, () => run(operations)]);
    return { ways: Object.fromEntries(ways) };
  };
}

// Left alone, it refuses a renderer that the browser calls slow.
export const tensorflowOnWebGL = (version) =>
  tensorflow('webgl', { SOFTWARE_WEBGL_ENABLED: true, WEBGL_VERSION: version });

// peers.js holds only the build with SIMD and without threads.
export const tensorflowOnWasm = tensorflow('wasm', { WASM_HAS_MULTITHREAD_SUPPORT: false });
