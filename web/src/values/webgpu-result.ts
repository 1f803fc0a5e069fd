import { toOperand } from '../engine';
import { Texture } from './texture';
import type { Untyped, VariableType } from './types';

/** A pipeline kernel's result on WebGPU. */
export class WebGPUBufferResult extends Texture {
  override get type(): VariableType {
    return 'WebGPUBuffer';
  }

  /** How many numbers a cell has. */
  get componentCount(): number {
    const { shape, vectorCells } = this[toOperand]().layout;
    return vectorCells ? shape[shape.length - 1] : 1;
  }

  /** Its `GPUBuffer`, until the kernel's next call overwrites it. Null once deleted. */
  get buffer(): Untyped {
    return this[toOperand]().buffer;
  }

  /** A promise of the values as they are now, in the shape of a plain result. */
  override toArray(): Untyped {
    return super.toArray();
  }
}
