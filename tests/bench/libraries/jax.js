// jax-js. A function takes its arguments' references with it, and so does a read, so nothing is left to free.
import { spellings, uploader } from './tensors.js';

// Its manual recommends `data`, but on WebGL that waits on a timer, which can outlast a short job.
const READS = { wasm: ['data'], webgpu: ['data'], webgl: ['data', 'dataSync'] };

export function jaxOn(device) {
  return async (workload, n, inputs) => {
    if (!workload.jax) return undefined;
    const { jax } = globalThis.peers;
    if (!(await jax.init(device)).includes(device)) throw new Error(`jax-js has no ${device} device here`);
    jax.defaultDevice(device);
    const upload = uploader(workload, inputs, (values, shape) => jax.numpy.array(values, { shape }));

    function compute(operations) {
      const [first, ...rest] = upload();
      let state = first;
      for (let step = 1; step < (workload.steps ?? 1); step++)
        state = operations(state, ...rest.map((input) => input.ref ?? input));
      return operations(state, ...rest);
    }
    const ways = spellings(workload.jax).flatMap(([name, define]) => {
      const operations = define(jax, n);
      return READS[device].map((read) => [`${name}, ${read}`, () => compute(operations)[read]()]);
    });
    return { ways: Object.fromEntries(ways) };
  };
}
