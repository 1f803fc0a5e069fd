// What a page's WebGL contexts and WebAssembly have been asked to do. Import it before Lockstep's first use.

/** The names of the WebGL functions called so far. */
export const glCalls = [];

/** The WebGL objects made and not yet deleted. */
export const glObjects = new Set();

/** The memory that the compiler exports, the latest that a CPU kernel imported, and the modules compiled. */
export const wasm = { heap: null, kernelMemory: null, modules: 0 };

for (const { prototype } of [WebGLRenderingContext, WebGL2RenderingContext]) {
  for (const [name, { value: method }] of Object.entries(Object.getOwnPropertyDescriptors(prototype))) {
    if (typeof method !== 'function' || name === 'constructor') continue;
    prototype[name] = function (...args) {
      const result = method.apply(this, args);
      glCalls.push(name);
      if (/^create|^fenceSync/.test(name)) glObjects.add(result);
      if (name.startsWith('delete')) glObjects.delete(args[0]);
      return result;
    };
  }
}

WebAssembly.Instance = new Proxy(WebAssembly.Instance, {
  construct(Instance, [module, imports]) {
    const instance = new Instance(module, imports);
    wasm.heap ??= Object.values(instance.exports).find((item) => item instanceof WebAssembly.Memory);
    wasm.kernelMemory = imports.env?.memory ?? wasm.kernelMemory;
    wasm.modules++;
    return instance;
  },
});

/** The WebGL calls that `action` makes. */
export function glCallsOf(action) {
  glCalls.length = 0;
  action();
  return [...glCalls];
}

/** How much each resource grows over `rounds` calls of `round`, after a few to settle. */
export function growthOver(rounds, round) {
  const measure = () => [
    glObjects.size,
    wasm.heap.buffer.byteLength,
    wasm.kernelMemory?.buffer.byteLength ?? 0,
  ];
  for (let i = 0; i < 8; i++) round(i);
  const before = measure();
  for (let i = 0; i < rounds; i++) round(i);
  const [objects, heap, kernelMemory] = measure().map((amount, i) => amount - before[i]);
  return { objects, heap, kernelMemory };
}
