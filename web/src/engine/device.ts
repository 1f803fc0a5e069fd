import {
  allowRestoring,
  type Backend,
  backendOf,
  type Canvas,
  type Context2D,
  createCanvas,
  createGlContext,
  endGlContext,
  type GlContext,
  paint,
  resize,
  resizeDrawingBuffer,
} from '../data/canvas';
import type { Layout } from '../data/layout';
import { AwaitedCalls } from './awaited-calls';
import { abandoned, Connection } from './connection';
import { enter } from './native';
import { whenFinished } from './outcome';
import { takeCells } from './records';
import type { DeviceOptions, Features } from './types';

/** A graphical kernel's result. */
interface Picture {
  readonly id: number;
  readonly layout: Layout;
  pixels(): Uint8ClampedArray;
}

/** A WebGL context, or the CPU's memory. */
export abstract class Device {
  readonly connection = new Connection();

  /**
   * Null where there is none (the CPU in Node). Read these two only when a user asks for them: once a WebGL
   * context is within a user's reach, no call trusts the state that the one before it left.
   */
  abstract readonly canvas: Canvas | null;
  abstract readonly context: GlContext | Context2D | null;
  /** Whether its canvas has no alpha channel. */
  abstract readonly isOpaque: boolean;

  constructor(
    readonly backend: Backend,
    readonly calls = new AwaitedCalls(),
  ) {
    // The context is not lost then: its canvas may still be showing a picture.
    abandoned.register(this, this.connection);
  }

  get features(): Features {
    return this.connection.native.features() as Features;
  }

  /** Sizes the canvas to `picture` and shows it there. Does nothing without a canvas. */
  abstract present(picture: Picture): void;

  /** Settles once all that is queued has been done. */
  async drain(): Promise<void> {
    const { connection } = this;
    const outcome = enter((module) => module._lockstep_drain(connection.address));
    await whenFinished([connection], outcome, () => takeCells(0));
  }

  /** Frees everything on it at once, and loses the context if it is ours. Harmless when repeated. */
  destroy(): void {
    this.connection.close();
  }
}

class GlDevice extends Device {
  readonly isOpaque: boolean;

  private readonly gl: GlContext;
  private readonly surface: Canvas | null;
  private readonly ownsContext: boolean;

  constructor(backend: 'webgl' | 'webgl2', { canvas, context, ownsContext, calls }: DeviceOptions) {
    super(backend, calls);
    // A caller's canvas may have given its context to others before us.
    this.ownsContext = ownsContext ?? !(canvas ?? context);
    this.surface = canvas ?? (context ? (context.canvas ?? null) : createCanvas());
    this.gl = (context as GlContext | null | undefined) ?? createGlContext(this.surface, backend);
    this.isOpaque = this.gl.getContextAttributes()?.alpha === false;
    if (!context) this.surface?.addEventListener('webglcontextlost', allowRestoring);
    try {
      enter(() => this.connection.native.openGl(this.gl, backend === 'webgl2' ? 2 : 1, !this.ownsContext));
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

  present(picture: Picture): void {
    const { id, layout } = picture;
    const [height, width] = layout.shape;
    if (this.surface) resize(this.surface, width, height);
    resizeDrawingBuffer(this.gl, width, height);
    enter(() => this.connection.native.present(id));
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
    if (this.connection.isOpen) this.connection.native.expose();
  }
}

/** Its canvas and context are made only if they are asked for. */
class CpuDevice extends Device {
  readonly isOpaque = false;

  private surface: Canvas | null | undefined;
  private painter: Context2D | null | undefined;

  constructor({ canvas, context, calls }: DeviceOptions) {
    super('cpu', calls);
    this.painter = context as Context2D | null | undefined;
    this.surface = canvas ?? this.painter?.canvas;
  }

  get canvas(): Canvas | null {
    return (this.surface ??= createCanvas());
  }

  get context(): Context2D | null {
    return (this.painter ??= (this.canvas?.getContext('2d') as Context2D | null | undefined) ?? null);
  }

  present(picture: Picture): void {
    const { canvas, context } = this;
    if (!canvas) return;
    if (!context) throw new Error('The canvas gave no 2D context, which a graphical kernel needs on the CPU');
    const [height, width] = picture.layout.shape;
    paint(context, picture.pixels(), width, height);
  }
}

/** Throws an Error that says why, if the backend cannot run here. */
export function createDevice(options: DeviceOptions): Device {
  const { backend, context } = options;
  if (context && backendOf(context) !== backend) {
    throw new Error(`The context is for '${backendOf(context)}', and cannot run '${backend}'`);
  }
  return backend === 'cpu' ? new CpuDevice(options) : new GlDevice(backend, options);
}
