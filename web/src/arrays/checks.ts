import { refuse } from '../checks';
import type { View } from '../engine';

/** The distance in the storage that `index` along `axis` stands for. */
export function distanceOf({ shape, strides }: View, axis: number, index: unknown): number {
  if (Number.isInteger(index) && (index as number) >= 0 && (index as number) < shape[axis])
    return (index as number) * strides[axis];
  if (typeof index !== 'number') refuse(`The index along axis ${axis}`, 'a number', index);
  const problem = Number.isInteger(index) ? 'is out of bounds' : 'is not a whole number';
  throw new RangeError(
    `Index ${index} ${problem} along axis ${axis} of a device array of shape [${shape.join(', ')}]`,
  );
}

export function requireRank({ shape }: View, count: number, what: string): void {
  if (count !== shape.length)
    throw new RangeError(
      `The device array has rank ${shape.length}, so it takes that many ${what}, not ${count}`,
    );
}

export const toNumber = (value: unknown, what: string): number =>
  typeof value === 'number' ? value : refuse(what, 'a number', value);
