import * as claims from '../harness/expect.js';

const MODULES = {
  three: '/node_modules/three/build/three.module.js',
  'three/webgpu': '/node_modules/three/build/three.webgpu.js',
};

const AsyncFunction = (async () => {}).constructor;

/** Runs an instrumented example, in a page or in Node. `library` is Lockstep's module. */
export async function runExample(source, library) {
  const isOurs = (name) => name === 'lockstep-gpu' || name === 'gpu.js';
  const scope = {
    claims,
    GPU: globalThis.document ? globalThis.GPU : library.GPU,
    require: (name) => (isOurs(name) ? library : undefined),
    load: (name) => (isOurs(name) ? library : import(MODULES[name] ?? name)),
  };
  scope.gpu = new scope.GPU();
  try {
    await new AsyncFunction(...Object.keys(scope), `{\n${source}\n}`)(...Object.values(scope));
  } finally {
    await scope.gpu.destroy();
  }
}
