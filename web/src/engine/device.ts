import type { Backend, Canvas, Context2D, GlContext, WebGpuContext } from '../data/canvas';
import type { Layout } from '../data/layout';
import { AwaitedCalls } from './awaited-calls';
import { abandoned, Connection } from './connection';
import { enter, native } from './native';
import { whenFinished } from './outcome';
import { takeCells } from './records';
import type { Features } from './types';

/** A graphical kernel's result. */
export interface Picture {
  readonly id: number;
  readonly layout: Layout;
  pixels(): Uint8ClampedArray;
  pixelsLater(): Promise<Uint8ClampedArray>;
  clone(): Picture;
  release(): void;
}

/** A WebGL context, a WebGPU device, or the CPU's memory. */
export abstract class Device {
  readonly connection = new Connection();

  /**
   * Null where there is none (the CPU in Node). Read these two only when a user asks for them: once a WebGL
   * context is within a user's reach, no call trusts the state that the one before it left.
   */
  abstract readonly canvas: Canvas | null;
  abstract readonly context: GlContext | Context2D | WebGpuContext | null;
  /** Whether its canvas has no alpha channel. */
  abstract readonly isOpaque: boolean;

  /** Whether a user is given a promise for whatever comes to the host. */
  awaits: boolean;
  /** The instance that opened it, if any. */
  owner: object | undefined;

  constructor(
    readonly backend: Backend,
    readonly calls = new AwaitedCalls(),
  ) {
    this.awaits = this.cannotWait;
    // The context is not lost then: its canvas may still be showing a picture.
    abandoned.register(this, this.connection);
  }

  /** Whether values reach the host only by being awaited. */
  get cannotWait(): boolean {
    return this.backend === 'webgpu';
  }

  get features(): Features {
    return native().features(this.connection.address) as Features;
  }

  /** Sizes the canvas to `picture` and shows it there. Does nothing without a canvas. */
  abstract present(picture: Picture, computed?: Promise<unknown>): undefined | Promise<void>;

  /** Settles once all that is queued has been done. It rejects if any of that was refused, and nobody was told. */
  async drain(): Promise<void> {
    const { connection } = this;
    const outcome = enter((module) => module._lockstep_drain(connection.address));
    await whenFinished([connection], outcome, () => takeCells(0));
    if (connection.isOpen) enter((module) => module._lockstep_throw_unseen_failure(connection.address));
  }

  /** Frees everything on it at once, and loses the context if it is ours. Harmless when repeated. */
  destroy(): void {
    this.connection.close();
  }
}
