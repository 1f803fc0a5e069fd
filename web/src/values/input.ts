import { isList, refuse, toSizes } from './checks';
import { FlatArray } from '../data/host-array';
import { toOperand } from '../engine';
import { nest } from './rows';
import type { Dimensions, NumberArray, TextureArrayOutput } from './types';

/** A flat array that kernels read as a matrix or a cube. `x` varies fastest. */
export class Input {
  value: number[] | NumberArray;
  size: number[];

  constructor(value: number[] | NumberArray, size: Dimensions) {
    if (!isList(value)) refuse('The value of an Input', 'an array', value);
    const sizes = toSizes(size, 'The size of an Input');
    // An axis that is not there may be given as 0.
    while (sizes.length > 1 && !sizes[sizes.length - 1]) sizes.pop();
    if (sizes.length < 1 || sizes.length > 3 || !sizes.every((n) => Number.isInteger(n) && n >= 0)) {
      throw new Error(`The size of an Input must be 1 to 3 whole numbers, but it is [${sizes.join(', ')}]`);
    }
    const cells = sizes.reduce((product, n) => product * n);
    if (cells !== value.length) {
      const product = sizes.length > 1 ? `${sizes.join(' * ')} = ${cells}` : cells;
      throw new Error(`Input size ${value.length} does not match ${product}`);
    }
    this.value = value;
    this.size = sizes;
  }

  /** The values, nested as a kernel's result of this size would be. */
  toArray(): TextureArrayOutput {
    const { value, size } = this;
    if (size.length === 1) return value as TextureArrayOutput;
    return nest(Array.isArray(value) ? Float32Array.from(value) : value, size) as TextureArrayOutput;
  }

  /** @internal */
  [toOperand](): FlatArray {
    return new FlatArray(this.value, Array.from(this.size).reverse());
  }
}

export function input(value: number[] | NumberArray, size: Dimensions): Input {
  return new Input(value, size);
}
