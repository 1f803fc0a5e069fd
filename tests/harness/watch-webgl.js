/**
 * Counts the draws of every WebGL context in `globalThis.webglDraws`, but for Lockstep's probes of the driver,
 * which prove nothing of a kernel. Passes each shader to `globalThis.onShader`, except those of other libraries.
 * Playwright injects this function as text, so it uses nothing outside itself.
 */
export function watchWebGL() {
  if ('webglDraws' in globalThis) return;
  globalThis.webglDraws = 0;
  // A probe's shader, its program, and a context that is using that.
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
      observe(context.prototype, name, (gl) => probing.has(gl) || globalThis.webglDraws++);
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
      if (shader && source.includes('// A probe of the driver.')) probing.add(shader);
      const caller = new Error().stack.split('\n').slice(0, 4).join();
      if (!/node_modules.(three|gpu\.js|@tensorflow)|peers\.js/.test(caller)) globalThis.onShader?.(source);
    });
  }
}
