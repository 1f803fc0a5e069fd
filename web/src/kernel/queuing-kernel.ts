import { type Output, toOperand } from '../engine';
import type { Texture } from '../values/texture';
import { WebGPUBufferResult } from '../values/webgpu-result';
import { Fallbacks } from './fallbacks';
import { Kernel } from './kernel';
import type { KernelOutput, KernelVariable } from './types';
import { runQueued, runResident } from './ways';

/** A result that stays on the device. It can be used at once, and the promise says what became of it. */
export interface Queued {
  result: unknown;
  confirmed: Promise<unknown> | undefined;
}

/** A kernel of the modes that await: every call is queued at once, and gives a promise. */
export abstract class QueuingKernel extends Kernel {
  // The setting is kept as it was given, so that a saved kernel opens elsewhere as its author wrote it.
  static {
    Object.defineProperty(this.prototype, 'asyncMode', {
      get: () => true,
      set(this: Kernel, value: unknown) {
        this.assign('asyncMode', value);
      },
    });
  }

  readonly #fallbacks = new Fallbacks();

  /** @internal Settles once it is known what the device is. Null if that is known. */
  protected abstract get opening(): Promise<unknown> | null;

  /** The best code depends on the device, so it waits for that to open. */
  override prepare(...args: KernelVariable[]): Promise<void> {
    return this.track(() => {
      const { opening } = this;
      return opening ? opening.then(() => super.prepare(...args)) : super.prepare(...args);
    });
  }

  /** The same as a call. */
  override run(...args: KernelVariable[]): KernelOutput {
    return this.invokeAsync(args) as never;
  }

  /** A promise of the RGBA bytes of the last picture, top row first unless `flip`. */
  override getPixels(flip?: boolean): Uint8ClampedArray {
    const picture = () => this.requirePicture(() => this.texture)[toOperand]();
    return this.track(() => picture().pixelsLater(!!flip)) as never;
  }

  override destroy(): void {
    this.#fallbacks.clear();
    super.destroy();
  }

  /** @internal */
  override invoke(args: unknown[]): unknown {
    return this.invokeAsync(args);
  }

  /** @internal A call of a kernel that is `pipeline` or `graphical`. */
  queue(args: unknown[]): Queued {
    const { pipeline, immutable, graphical } = this.settings;
    const { outputs, confirmed: computed } = this.device.cannotWait
      ? this.send(args, runQueued)
      : { outputs: this.send(args, runResident), confirmed: undefined };
    if (immutable && !graphical) {
      const textures = outputs.map((output) => this.wrap(output));
      return { result: this.conclude(args, textures), confirmed: computed };
    }
    const confirmed = this.#keepFallback(computed);
    const textures = this.keep(outputs);
    if (!graphical) return { result: this.conclude(args, textures), confirmed };

    if (!this.built) this.noteBuilt(args);
    if (pipeline) return { result: immutable ? textures[0].clone() : textures[0], confirmed };
    return { result: undefined, confirmed: this.device.present(outputs[0], confirmed) };
  }

  /** @internal */
  protected compute(args: unknown[]): unknown {
    if (!this.settings.pipeline && !this.settings.graphical) return this.computeLater(args);
    const { result, confirmed } = this.queue(args);
    return confirmed ? confirmed.then(() => result) : result;
  }

  /** @internal */
  protected override wrap(output: Output): Texture {
    return output.device.cannotWait ? new WebGPUBufferResult(output, this) : super.wrap(output);
  }

  #keepFallback(computed: Promise<unknown> | undefined): Promise<unknown> | undefined {
    if (!computed) return void this.#fallbacks.clear();
    const textures = this.texture ? [this.texture, ...(this.mappedTextures ?? [])] : [];
    const last = textures.some(({ deleted }) => deleted)
      ? []
      : textures.map((texture) => texture[toOperand]().clone());
    return this.#fallbacks.keep(last, computed, (outputs) => this.keep(outputs));
  }
}
