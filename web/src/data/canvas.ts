// Canvases and their contexts.

export type Backend = 'webgl2' | 'webgl' | 'webgpu' | 'cpu';
export type Canvas = HTMLCanvasElement | OffscreenCanvas;
export type GlContext = WebGLRenderingContext | WebGL2RenderingContext;
export type Context2D = CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D;

/** What stands for a context on WebGPU. Its `GPUDevice` is null until it has opened. A device itself will do too. */
export interface WebGpuContext {
  readonly device: object | null;
}

/** Null in Node. */
export function createCanvas(): Canvas | null {
  if (typeof document !== 'undefined') return document.createElement('canvas');
  return typeof OffscreenCanvas === 'undefined' ? null : new OffscreenCanvas(1, 1);
}

/** The backend that a caller's context belongs to: 'cpu' for a 2D one. */
export function backendOf(context: object): Backend {
  if ('drawImage' in context) return 'cpu';
  if ('fenceSync' in context) return 'webgl2';
  if ('drawArrays' in context) return 'webgl';
  if ('device' in context || 'createShaderModule' in context) return 'webgpu';
  throw new Error("The setting 'context' must be a WebGL, WebGL2 or 2D context");
}

/** The drawing buffer is preserved, or a kernel that reads its own canvas in a later task would see black. */
const ATTRIBUTES = { alpha: false, depth: false, antialias: false, preserveDrawingBuffer: true };

export function createGlContext(canvas: Canvas | null, backend: 'webgl' | 'webgl2'): GlContext {
  const context = canvas?.getContext(backend, ATTRIBUTES) as GlContext | null | undefined;
  if (context) return context;
  const reason = canvas ? 'the canvas gave no such context' : 'there is no canvas';
  throw new Error(`${backend === 'webgl2' ? 'WebGL2' : 'WebGL'} is not available here: ${reason}`);
}

/** Without this, a browser never restores a context that it lost. */
export function allowRestoring(event: Event): void {
  event.preventDefault();
}

/** Browsers allow few contexts, and count one until it is lost or collected. headless-gl has its own way. */
export function endGlContext(context: GlContext): void {
  if (context.isContextLost()) return;
  context.getExtension('WEBGL_lose_context')?.loseContext();
  (context.getExtension('STACKGL_destroy_context') as { destroy(): void } | null)?.destroy();
}

/** Setting a canvas's size clears it, even to the size that it has. */
export function resize(canvas: Canvas, width: number, height: number): void {
  if (canvas.width !== width) canvas.width = width;
  if (canvas.height !== height) canvas.height = height;
}

export function resizeDrawingBuffer(context: GlContext, width: number, height: number): void {
  if (context.drawingBufferWidth === width && context.drawingBufferHeight === height) return;
  type Resizer = { resize(width: number, height: number): void } | null;
  (context.getExtension('STACKGL_resize_drawingbuffer') as Resizer)?.resize(width, height);
}

/** Sizes the context's canvas to the pixels, which have the top row first, and shows them. */
export function paint(context: Context2D, pixels: Uint8ClampedArray, width: number, height: number): void {
  resize(context.canvas, width, height);
  const image = context.createImageData(width, height);
  image.data.set(pixels);
  context.putImageData(image, 0, 0);
}
