import { kindOfLayout } from './texture-kinds';
import { type Output, toOperand } from '../engine';
import type { TextureArrayOutput, Untyped, VariableType } from './types';

/** What a texture needs of its kernel. kernel/kernel.ts declares the whole of it, as the property `kernel`. */
interface Maker {
  readonly optimizeFloatMemory: boolean;
}

/** A pipeline kernel's result. It stays on the GPU, and any kernel takes it as an argument or a constant. */
export class Texture {
  #output: Output;
  readonly #maker: Maker;

  /** @internal Takes over the reference `output`. */
  constructor(output: Output, kernel: Maker) {
    this.#output = output;
    this.#maker = kernel;
    Object.assign(this, { kernel });
  }

  /** The size of the grid: `[x]`, `[x, y]` or `[x, y, z]`. */
  get output(): number[] {
    const { shape, vectorCells } = this.#output.layout;
    return shape.slice(0, vectorCells ? -1 : undefined).reverse();
  }

  /** `output`, padded to three with 1. */
  get dimensions(): number[] {
    return [...this.output, 1, 1].slice(0, 3);
  }

  /** The width and height of `texture`, in texels. */
  get size(): number[] {
    const { textureWidth, textureHeight } = this.#output.layout;
    return [textureWidth, textureHeight];
  }

  get type(): VariableType {
    return kindOfLayout(this.#output.layout, this.#maker.optimizeFloatMemory).cells.type;
  }

  get context(): Untyped {
    return this.#output.device.context;
  }

  /** Clones share it until one of them changes. Null once deleted, and on WebGPU. */
  get texture(): WebGLTexture | null {
    return this.#output.texture;
  }

  get deleted(): boolean {
    return this.#output.released;
  }

  /** Reads the values back, in the shape of a plain result. In modes 'webgpu' and 'auto' it gives a promise. */
  toArray(): TextureArrayOutput {
    const { awaits, calls } = this.#output.device;
    if (awaits) return calls.track(async () => (await this.live('read').downloadLater()).toArray()) as never;
    return this.live('read').download().toArray() as TextureArrayOutput;
  }

  /** A snapshot, which costs no copy. */
  clone(): Texture {
    return new (this.constructor as typeof Texture)(this.live('clone').clone(), this.#maker);
  }

  /** Sets every value to 0. */
  clear(): void {
    this.live('clear').clear();
  }

  /** Frees the memory now, and not when the garbage collector gets to it. Harmless when repeated. */
  delete(): void {
    this.#output.release();
  }

  /** @internal Takes over `output` in place of its own: how a kernel overwrites its last result. */
  replace(output: Output): void {
    this.#output.release();
    this.#output = output;
  }

  /** @internal */
  [toOperand](): Output {
    return this.#output;
  }

  /** @internal */
  protected live(verb: string): Output {
    if (this.deleted)
      throw new Error(`Cannot ${verb} a texture that was deleted, or whose kernel was destroyed`);
    return this.#output;
  }
}
