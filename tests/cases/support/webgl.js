// Watching and hampering WebGL contexts.
import { withSurface } from './api.js';

export const times = (length, at) => Array.from({ length }, (_, i) => at(i));
export const table = (height, width, at) => times(height, (y) => times(width, (x) => at(y, x)));

/** Runs `use(gpu, gl, canvas)` with an instance on a caller's context, which `prepare` sees first. */
export function withBorrowedContext({ GPU, mode }, use, prepare = () => {}) {
  return withSurface(mode, async ({ canvas, context }) => {
    prepare(context);
    const gpu = new GPU({ mode, canvas, context });
    try {
      await use(gpu, context, canvas);
    } finally {
      await gpu.destroy();
    }
  });
}

/** Sends calls of `gl[name]` to `replacement(original, ...args)`, until `delete gl[name]`. */
export function intercept(gl, name, replacement) {
  const original = gl[name].bind(gl);
  gl[name] = (...args) => replacement(original, ...args);
}

/** Does the same to every context, or WebGPU device or buffer, while `action` runs. */
export async function interceptEverywhere(name, replacement, action) {
  const owners = [
    WebGLRenderingContext,
    WebGL2RenderingContext,
    globalThis.GPUDevice,
    globalThis.GPUBuffer,
  ].filter((owner) => owner && name in owner.prototype);
  const originals = owners.map(({ prototype }) => {
    const original = prototype[name];
    prototype[name] = function (...args) {
      return replacement(original.bind(this), ...args);
    };
    return [prototype, original];
  });
  try {
    return await action();
  } finally {
    for (const [prototype, original] of originals) prototype[name] = original;
  }
}

/** Each of the two functions resolves once the canvas has been told. */
export function contextSwitch(gl) {
  const control = gl.getExtension('WEBGL_lose_context');
  const after = (type, action) =>
    new Promise((resolve) => {
      const done = (event) => {
        event.preventDefault();
        setTimeout(resolve);
      };
      gl.canvas.addEventListener(type, done, { once: true });
      action();
    });
  return {
    lose: () => after('webglcontextlost', () => control.loseContext()),
    restore: () => after('webglcontextrestored', () => control.restoreContext()),
  };
}

/** A product that is heavy enough to be drawn several rows at a time, with the values that it must give. */
export function matrixProduct(gpu, settings, { height = 131, inner = 64, width = 150 } = {}) {
  const a = table(height, inner, (y, k) => (y * 3 + k) % 7);
  const b = table(inner, width, (k, x) => (k * 5 + x) % 11);
  const kernel = gpu.createKernel(
    function (a, b) {
      let sum = 0;
      for (let k = 0; k < b.length; k++) sum += a[this.thread.y][k] * b[k][this.thread.x];
      return sum;
    },
    { ...settings, output: [width, height] },
  );
  const want = table(height, width, (y, x) => a[y].reduce((sum, value, k) => sum + value * b[k][x], 0));
  return { kernel, args: [a, b], want };
}
