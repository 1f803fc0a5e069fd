/**
 * Hides the renderer's name from every WebGL context and WebGPU device of the page. Lockstep gives a software
 * renderer other code than it gives a graphics card, and tells them apart by that name. Playwright injects this
 * function as text, so it uses nothing outside itself.
 */
export function poseAsCard() {
  const NAME = 'A graphics card';
  const UNMASKED_RENDERER_WEBGL = 0x9246;
  for (const context of [globalThis.WebGLRenderingContext, globalThis.WebGL2RenderingContext]) {
    if (!context) continue;
    const { getParameter } = context.prototype;
    context.prototype.getParameter = function (name) {
      const value = getParameter.call(this, name);
      const isName = name === this.RENDERER || name === UNMASKED_RENDERER_WEBGL;
      // A lost context answers null, and still must.
      return isName && value !== null ? NAME : value;
    };
  }

  if (!globalThis.GPUDevice) return;
  const info = { vendor: '', architecture: '', device: '', description: NAME, isFallbackAdapter: false };
  Object.defineProperty(GPUDevice.prototype, 'adapterInfo', { configurable: true, get: () => info });
  Object.defineProperty(GPUAdapter.prototype, 'info', { configurable: true, get: () => info });
}
