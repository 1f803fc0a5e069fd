// Asking WebGPU for a device.

/** A device has the least that WebGPU promises of these, unless more is asked for. */
const LIMITS = [
  'maxBufferSize',
  'maxStorageBufferBindingSize',
  'maxStorageBuffersPerShaderStage',
  'maxTextureDimension2D',
] as const;

/** Undefined in Node, in an older browser, and on a page that is not served securely. */
export const browsersWebGpu = (): GPU | undefined => globalThis.navigator?.gpu;

/** The fastest that there is, with all that its adapter allows. */
export async function requestDevice(api: GPU | undefined): Promise<GPUDevice> {
  const adapter = await api?.requestAdapter({ powerPreference: 'high-performance' });
  if (!adapter) throw new Error('it has no adapter for any GPU of this machine');
  return adapter.requestDevice({
    requiredLimits: Object.fromEntries(LIMITS.map((name) => [name, adapter.limits[name]])),
  });
}
