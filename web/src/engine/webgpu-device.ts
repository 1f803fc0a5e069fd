import { type Canvas, type Context2D, createCanvas, paint, resize, type WebGpuContext } from '../data/canvas';
import { Device, type Picture } from './device';
import { host } from './host';
import { enter } from './native';
import { whenFinished } from './outcome';
import { readValue } from './records';
import type { DeviceOptions } from './types';
import { type WebGpuSource, webGpuSourceOf } from './webgpu-source';

/** Its canvas is made only if it is asked for, or there is a picture for it. */
export class WebGpuDevice extends Device {
  readonly isOpaque = true;
  readonly context: WebGpuContext;

  readonly #source: WebGpuSource;
  #surface: Canvas | null | undefined;
  #latestShowing: Promise<unknown> = Promise.resolve();

  constructor({ canvas, context, calls }: DeviceOptions) {
    super('webgpu', calls);
    const source = (this.#source = webGpuSourceOf(context as WebGpuContext | undefined));
    this.context = (context as WebGpuContext | undefined) ?? source.context;
    this.#surface = canvas;
    enter((module) => module.openWebGpu(this.connection.address, source.number, host.hold(source)));
  }

  /** Settles once the device has opened, or failed to. Null if it is open. */
  get opening(): Promise<unknown> | null {
    const link = this.#source.link();
    return link.device ? null : link.opened;
  }

  get canvas(): Canvas | null {
    return (this.#surface ??= createCanvas());
  }

  /** Pictures are shown in the order in which they are given, each only if it is `computed` without a fault. */
  present(picture: Picture, computed?: Promise<unknown>): Promise<void> {
    const [height, width] = picture.layout.shape;
    const { canvas } = this;
    if (canvas) resize(canvas, width, height);
    const [kept, earlier] = [picture.clone(), this.#latestShowing];
    const showing = Promise.allSettled([earlier, computed])
      .then(() => computed)
      .then(() => (canvas ? this.#show(kept, canvas) : undefined))
      .finally(() => kept.release());
    return (this.#latestShowing = showing);
  }

  async #show(picture: Picture, canvas: Canvas): Promise<void> {
    const [height, width] = picture.layout.shape;

    // Chromium loses a SwiftShader device that draws on a canvas, unless it was started with special flags.
    const painter = /swiftshader/i.test(this.#source.link().renderer) && canvas.getContext('2d');
    if (painter) return paint(painter as Context2D, await picture.pixelsLater(), width, height);

    const context = (canvas as OffscreenCanvas).getContext('webgpu');
    if (!context)
      throw new Error('The canvas gave no WebGPU context: it may already have one of another kind');
    resize(canvas, width, height);
    const outcome = enter((module) =>
      module.present(this.connection.address, picture.id, host.borrow(context)),
    );
    await whenFinished([this.connection], outcome, readValue);
  }
}
