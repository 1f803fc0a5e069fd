import { refuse } from '../checks';
import type { View } from '../engine';

export const isIndex = (index: unknown, extent: number): index is number =>
  typeof index === 'number' && index >>> 0 === index && index < extent;

export function refuseIndex({ shape }: View, axis: number, index: unknown, opening = ''): never {
  if (typeof index !== 'number') refuse(`${opening}The index along axis ${axis}`, 'a number', index);
  const problem = Number.isInteger(index) ? 'is out of bounds' : 'is not a whole number';
  throw new RangeError(
    `${opening}Index ${index} ${problem} along axis ${axis} of a device array of shape [${shape.join(', ')}]`,
  );
}

/** The distance in the storage that `index` along `axis` stands for. */
export const distanceOf = (view: View, axis: number, index: unknown): number =>
  isIndex(index, view.shape[axis]) ? index * view.strides[axis] : refuseIndex(view, axis, index);

export function requireRank({ shape }: View, count: number, what: string): void {
  if (count !== shape.length)
    throw new RangeError(
      `The device array has rank ${shape.length}, so it takes that many ${what}, not ${count}`,
    );
}

export const toNumber = (value: unknown, what: string): number =>
  typeof value === 'number' ? value : refuse(what, 'a number', value);
