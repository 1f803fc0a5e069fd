/**
 * Counts the draws of every WebGL context in `globalThis.webglDraws`, and passes each shader to
 * `globalThis.onShader`, except those of other libraries. Playwright injects this function as text, so it
 * uses nothing outside itself.
 */
export function watchWebGL() {
  if ('webglDraws' in globalThis) return;
  globalThis.webglDraws = 0;

  function observe(prototype, name, observer) {
    const method = prototype[name];
    prototype[name] = function (...args) {
      observer(...args);
      return method.apply(this, args);
    };
  }

  for (const context of [globalThis.WebGLRenderingContext, globalThis.WebGL2RenderingContext]) {
    if (!context) continue;
    observe(context.prototype, 'drawArrays', () => globalThis.webglDraws++);
    observe(context.prototype, 'drawElements', () => globalThis.webglDraws++);
    observe(context.prototype, 'shaderSource', (_shader, source) => {
      const caller = new Error().stack.split('\n').slice(0, 4).join();
      if (!/node_modules.(three|gpu\.js|@tensorflow)|peers\.js/.test(caller)) globalThis.onShader?.(source);
    });
  }
}
