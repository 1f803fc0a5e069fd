import { EngineBuffer } from './buffer';
import {
  allowRestoring,
  backendOf,
  createCanvas,
  createGlContext,
  endGlContext,
  resize,
  resizeDrawingBuffer,
} from './canvas';
import { classify, writeOperand } from './classify';
import { abandoned, Connection } from './connection';
import { describeValue, HostArray, Unusable } from './host-array';
import { EngineKernel } from './kernel';
import { enter } from './native';
import { openRecords } from './records';
import type {
  Backend,
  Canvas,
  Context2D,
  Device,
  DeviceBuffer,
  DeviceOptions,
  Features,
  GlContext,
  KernelOptions,
  Precision,
  Program,
} from './types';

export abstract class EngineDevice implements Device {
  readonly connection = new Connection();

  abstract readonly canvas: Canvas | null;
  abstract readonly context: GlContext | Context2D | null;
  /** Whether its canvas has no alpha channel. */
  abstract readonly isOpaque: boolean;

  constructor(readonly backend: Backend) {
    // The context is not lost then: its canvas may still be showing a picture.
    abandoned.register(this, this.connection);
  }

  get features(): Features {
    return this.connection.native.features() as Features;
  }

  createKernel(program: Program, options: KernelOptions = {}): EngineKernel {
    return new EngineKernel(this, program, options);
  }

  upload(value: unknown, precision?: Precision): EngineBuffer {
    const operand = classify(value);
    const isBuffer = operand instanceof EngineBuffer;
    if (isBuffer && operand.device === this) return operand.clone();
    const array = isBuffer ? operand.toHostArray() : operand;
    if (!(array instanceof HostArray)) {
      const what = array instanceof Unusable ? array.description : describeValue(array);
      throw new Error(`Only an array or an image can be uploaded, not ${what}`);
    }
    return enter(
      (module) => {
        openRecords(module, 1);
        writeOperand(0, array, isBuffer && operand.layout.vectorCells);
        this.connection.native.upload(Number(precision === 'unsigned'));
        openRecords(module, 1);
        return EngineBuffer.fromRecord(this, 0);
      },
      [array],
    );
  }

  abstract present(picture: DeviceBuffer): void;

  destroy(): void {
    this.connection.close();
  }
}

class GlDevice extends EngineDevice {
  readonly isOpaque: boolean;

  private readonly gl: GlContext;
  private readonly surface: Canvas | null;
  private readonly ownsContext: boolean;

  constructor(backend: 'webgl' | 'webgl2', { canvas, context, ownsContext }: DeviceOptions) {
    super(backend);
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

  present(picture: DeviceBuffer): void {
    const { id, layout } = picture as EngineBuffer;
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
class CpuDevice extends EngineDevice {
  readonly isOpaque = false;

  private surface: Canvas | null | undefined;
  private painter: Context2D | null | undefined;

  constructor({ canvas, context }: DeviceOptions) {
    super('cpu');
    this.painter = context as Context2D | null | undefined;
    this.surface = canvas ?? this.painter?.canvas;
  }

  get canvas(): Canvas | null {
    return (this.surface ??= createCanvas());
  }

  get context(): Context2D | null {
    return (this.painter ??= (this.canvas?.getContext('2d') as Context2D | null | undefined) ?? null);
  }

  present(picture: DeviceBuffer): void {
    const { canvas, context } = this;
    if (!canvas) return;
    if (!context) throw new Error('The canvas gave no 2D context, which a graphical kernel needs on the CPU');
    const [height, width] = picture.layout.shape;
    resize(canvas, width, height);
    const image = context.createImageData(width, height);
    image.data.set(picture.pixels());
    context.putImageData(image, 0, 0);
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
