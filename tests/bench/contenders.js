// Who runs against whom, by Lockstep's mode.
//
// A contender turns `(workload, n, inputs)` into `{ ways, end }`. Each way is a function that does the whole job:
// it starts with arrays on the host, and returns or promises one. `end`, if there is one, frees what they hold.
// A kernel library adds its `gpu`. A contender that does not enter a workload gives undefined.
import { javascript } from './libraries/javascript.js';
import { jaxOn } from './libraries/jax.js';
import { gpujs, lockstep } from './libraries/kernels.js';
import { tensorflowOnWasm, tensorflowOnWebGL, tensorflowOnWebGPU } from './libraries/tensorflow.js';

export const RACES = {
  webgpu: {
    title: 'WebGPU',
    contenders: {
      Lockstep: lockstep('webgpu'),
      'GPU.js': gpujs('webgpu'),
      'TensorFlow.js': tensorflowOnWebGPU,
      'jax-js': jaxOn('webgpu'),
      JavaScript: javascript,
    },
  },
  webgl2: {
    title: 'WebGL2',
    contenders: {
      Lockstep: lockstep('webgl2'),
      'GPU.js': gpujs('webgl2'),
      'TensorFlow.js': tensorflowOnWebGL(2),
      'jax-js': jaxOn('webgl'),
      JavaScript: javascript,
    },
  },
  webgl: {
    title: 'WebGL1',
    contenders: {
      Lockstep: lockstep('webgl'),
      'GPU.js': gpujs('webgl'),
      'TensorFlow.js': tensorflowOnWebGL(1),
      JavaScript: javascript,
    },
  },
  cpu: {
    title: 'CPU (WebAssembly)',
    contenders: {
      Lockstep: lockstep('cpu'),
      'GPU.js': gpujs('webasm'),
      'TensorFlow.js': tensorflowOnWasm,
      'jax-js': jaxOn('wasm'),
      JavaScript: javascript,
    },
  },
};
