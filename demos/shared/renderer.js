/** The name of the driver behind WebGL in this browser. */
export function rendererName() {
  const gl = document.createElement('canvas').getContext('webgl');
  if (!gl) return 'no WebGL';
  const debug = gl.getExtension('WEBGL_debug_renderer_info');
  const name = gl.getParameter(debug?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER);
  gl.getExtension('WEBGL_lose_context')?.loseContext();
  return name;
}
