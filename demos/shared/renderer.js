/** The name of the driver behind WebGL in this browser. */
export function rendererName() {
  const gl = document.createElement('canvas').getContext('webgl');
  if (!gl) return 'no WebGL';
  const debug = gl.getExtension('WEBGL_debug_renderer_info');
  const name = gl.getParameter(debug?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER);
  gl.getExtension('WEBGL_lose_context')?.loseContext();
  return name;
}

/** Whether this browser gives a context of `kind`, which is 'webgl' or 'webgl2'. */
export function hasContext(kind) {
  const gl = document.createElement('canvas').getContext(kind);
  gl?.getExtension('WEBGL_lose_context')?.loseContext();
  return Boolean(gl);
}

/** What a WebGPU device says that it runs on, or undefined if this browser gives none. */
export async function adapterName() {
  try {
    const adapter = await navigator.gpu.requestAdapter();
    const device = await adapter.requestDevice();
    const { vendor, architecture, description, isFallbackAdapter } = device.adapterInfo ?? adapter.info ?? {};
    device.destroy();
    const name = [vendor, architecture, description].filter(Boolean).join(' ') || 'unnamed';
    return isFallbackAdapter ? `${name} (fallback)` : name;
  } catch {
    return undefined;
  }
}

export const describeAdapter = (name) =>
  name ? `WebGPU adapter: ${name}` : 'This browser has no WebGPU adapter, so WebGPU is left out.';
