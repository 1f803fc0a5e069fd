import { kindOfLayout } from './compat/texture-kinds';
import { type DeviceBuffer, toOperand } from './engine';
import type { Kernel } from './kernel/kernel';
import type { TextureArrayOutput, Untyped, VariableType } from './types';

/** A pipeline kernel's result. It stays on the GPU, and any kernel takes it as an argument or a constant. */
export class Texture {
  #buffer: DeviceBuffer;

  /** The kernel that made it. */
  readonly kernel: Kernel;

  /** @internal Takes over the reference `buffer`. */
  constructor(buffer: DeviceBuffer, kernel: Kernel) {
    this.#buffer = buffer;
    this.kernel = kernel;
  }

  /** The size of the grid: `[x]`, `[x, y]` or `[x, y, z]`. */
  get output(): number[] {
    const { shape, vectorCells } = this.#buffer.layout;
    return shape.slice(0, vectorCells ? -1 : undefined).reverse();
  }

  /** `output`, padded to three with 1. */
  get dimensions(): number[] {
    return [...this.output, 1, 1].slice(0, 3);
  }

  /** The width and height of `texture`, in texels. */
  get size(): number[] {
    const { textureWidth, textureHeight } = this.#buffer.layout;
    return [textureWidth, textureHeight];
  }

  get type(): VariableType {
    return kindOfLayout(this.#buffer.layout, this.kernel.optimizeFloatMemory).cells.type;
  }

  get context(): Untyped {
    return this.#buffer.device.context;
  }

  /** Clones share it until one of them changes. Null once deleted. */
  get texture(): WebGLTexture | null {
    return this.#buffer.texture;
  }

  get deleted(): boolean {
    return this.#buffer.released;
  }

  /** Reads the values back, in the shape of a plain result. */
  toArray(): TextureArrayOutput {
    return this.#live('read').read() as TextureArrayOutput;
  }

  /** A snapshot, which costs no copy. */
  clone(): Texture {
    return new (this.constructor as typeof Texture)(this.#live('clone').clone(), this.kernel);
  }

  /** Sets every value to 0. */
  clear(): void {
    this.#live('clear').clear();
  }

  /** Frees the memory now, and not when the garbage collector gets to it. Harmless when repeated. */
  delete(): void {
    this.#buffer.release();
  }

  /** @internal Takes over `buffer` in place of its own: how a kernel overwrites its last result. */
  replace(buffer: DeviceBuffer): void {
    this.#buffer.release();
    this.#buffer = buffer;
  }

  /** @internal */
  [toOperand](): DeviceBuffer {
    return this.#buffer;
  }

  #live(verb: string): DeviceBuffer {
    if (this.deleted)
      throw new Error(`Cannot ${verb} a texture that was deleted, or whose kernel was destroyed`);
    return this.#buffer;
  }
}
