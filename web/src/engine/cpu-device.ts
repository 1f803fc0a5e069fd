import { type Canvas, type Context2D, createCanvas, paint } from '../data/canvas';
import { Device, type Picture } from './device';
import type { DeviceOptions } from './types';

/** Its canvas and context are made only if they are asked for. */
export class CpuDevice extends Device {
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

  present(picture: Picture): undefined {
    const { canvas, context } = this;
    if (!canvas) return;
    if (!context) throw new Error('The canvas gave no 2D context, which a graphical kernel needs on the CPU');
    const [height, width] = picture.layout.shape;
    paint(context, picture.pixels(), width, height);
  }
}
