import {
  allowRestoring,
  type Canvas,
  createCanvas,
  createGlContext,
  endGlContext,
  type GlContext,
  resize,
  resizeDrawingBuffer,
} from '../data/canvas';
import { Device, type Picture } from './device';
import { enter, native } from './native';
import type { DeviceOptions } from './types';

export class GlDevice extends Device {
  readonly isOpaque: boolean;

  private readonly gl: GlContext;
  private readonly surface: Canvas | null;
  private readonly ownsContext: boolean;

  constructor(backend: 'webgl' | 'webgl2', { canvas, context, ownsContext, calls }: DeviceOptions) {
    super(backend, calls);
    // A caller's canvas may have given its context to others before us.
    this.ownsContext = ownsContext ?? !(canvas ?? context);
    this.surface = canvas ?? (context ? ((context as GlContext).canvas ?? null) : createCanvas());
    this.gl = (context as GlContext | null | undefined) ?? createGlContext(this.surface, backend);
    this.isOpaque = this.gl.getContextAttributes()?.alpha === false;
    if (!context) this.surface?.addEventListener('webglcontextlost', allowRestoring);
    try {
      enter((module) =>
        module.openGl(this.connection.address, this.gl, backend === 'webgl2' ? 2 : 1, !this.ownsContext),
      );
    } catch (error) {
      this.destroy();
      throw error;
    }
  }

  get canvas(): Canvas | null {
    this.expose();
    return this.surface;
  }

  get context(): GlContext {
    this.expose();
    return this.gl;
  }

  present(picture: Picture): undefined {
    const { id, layout } = picture;
    const [height, width] = layout.shape;
    if (this.surface) resize(this.surface, width, height);
    resizeDrawingBuffer(this.gl, width, height);
    enter((module) => module.present(this.connection.address, id, 0));
    const { drawingBufferWidth, drawingBufferHeight } = this.gl;
    if (this.surface && (drawingBufferWidth < width || drawingBufferHeight < height)) {
      throw new RangeError(
        `The output is too large for a canvas: ${width} by ${height} pixels were wanted, ` +
          `and the browser gave ${drawingBufferWidth} by ${drawingBufferHeight}`,
      );
    }
  }

  override destroy(): void {
    if (!this.connection.isOpen) return;
    super.destroy();
    this.surface?.removeEventListener?.('webglcontextlost', allowRestoring);
    if (this.ownsContext) endGlContext(this.gl);
  }

  private expose(): void {
    if (this.connection.isOpen) native().expose(this.connection.address);
  }
}
