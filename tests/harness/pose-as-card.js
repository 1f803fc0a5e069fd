/**
 * Hides the renderer's name from every WebGL context of the page. Lockstep gives a software renderer other
 * code than it gives a graphics card, and tells them apart by that name. Playwright injects this function as
 * text, so it uses nothing outside itself.
 */
export function poseAsCard() {
  const UNMASKED_RENDERER_WEBGL = 0x9246;
  for (const context of [globalThis.WebGLRenderingContext, globalThis.WebGL2RenderingContext]) {
    if (!context) continue;
    const { getParameter } = context.prototype;
    context.prototype.getParameter = function (name) {
      const value = getParameter.call(this, name);
      const isName = name === this.RENDERER || name === UNMASKED_RENDERER_WEBGL;
      // A lost context answers null, and still must.
      return isName && value !== null ? 'A graphics card' : value;
    };
  }
}
