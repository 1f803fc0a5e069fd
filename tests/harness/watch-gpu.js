/**
 * Counts WebGL's draws and WebGPU's dispatches in `globalThis.gpuRuns`, but for Lockstep's probes of the driver,
 * which prove nothing of a kernel. Passes each GLSL shader to `globalThis.onShader`, except those of other libraries.
 * Playwright injects this function as text, so it uses nothing outside itself.
 */
export function watchGpu() {
  if ('gpuRuns' in globalThis) return;
  globalThis.gpuRuns = 0;
  const isProbe = (source) => source.includes('// A probe of the driver.');
  // A probe's shader, its program or pipeline, and a context or pass that is using that.
  const probing = new WeakSet();

  function observe(prototype, name, observer) {
    const method = prototype[name];
    prototype[name] = function (...args) {
      observer(this, ...args);
      return method.apply(this, args);
    };
  }

  for (const context of [globalThis.WebGLRenderingContext, globalThis.WebGL2RenderingContext]) {
    if (!context) continue;
    for (const name of ['drawArrays', 'drawElements']) {
      observe(context.prototype, name, (gl) => probing.has(gl) || globalThis.gpuRuns++);
    }
    observe(
      context.prototype,
      'attachShader',
      (_gl, program, shader) => probing.has(shader) && probing.add(program),
    );
    observe(context.prototype, 'useProgram', (gl, program) =>
      probing[probing.has(program) ? 'add' : 'delete'](gl),
    );
    observe(context.prototype, 'shaderSource', (_gl, shader, source) => {
      if (shader && isProbe(source)) probing.add(shader);
      const caller = new Error().stack.split('\n').slice(0, 4).join();
      if (!/node_modules.(three|gpu\.js|@tensorflow)|peers\.js/.test(caller)) globalThis.onShader?.(source);
    });
  }

  if (!globalThis.GPUDevice) return;

  function markProbes(name, makesProbe) {
    const create = GPUDevice.prototype[name];
    GPUDevice.prototype[name] = function (descriptor) {
      const made = create.call(this, descriptor);
      if (!makesProbe(descriptor)) return made;
      const mark = (object) => (probing.add(object), object);
      return made instanceof Promise ? made.then(mark) : mark(made);
    };
  }

  markProbes('createShaderModule', ({ code }) => isProbe(code));
  for (const name of ['createComputePipeline', 'createComputePipelineAsync']) {
    markProbes(name, ({ compute }) => probing.has(compute.module));
  }
  const { prototype } = GPUComputePassEncoder;
  observe(prototype, 'setPipeline', (pass, pipeline) =>
    probing[probing.has(pipeline) ? 'add' : 'delete'](pass),
  );
  observe(prototype, 'dispatchWorkgroups', (pass) => probing.has(pass) || globalThis.gpuRuns++);
}
