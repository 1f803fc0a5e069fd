import { refuse } from '../values/checks';
import type { View } from '../data/layout';
import { refuseIndex } from '../engine';

/** The distance in the storage that `index` along `axis` stands for. */
export function distanceOf(view: View, axis: number, index: unknown): number {
  if (typeof index !== 'number') refuse(`The index along axis ${axis}`, 'a number', index);
  return index >>> 0 === index && index < view.shape[axis]
    ? index * view.strides[axis]
    : refuseIndex(view, axis, index);
}

export function requireRank({ shape }: View, count: number, what: string): void {
  if (count !== shape.length)
    throw new RangeError(
      `The device array has rank ${shape.length}, so it takes that many ${what}, not ${count}`,
    );
}

export const toNumber = (value: unknown, what: string): number =>
  typeof value === 'number' ? value : refuse(what, 'a number', value);

/** For a method whose namesake in JavaScript or NumPy takes more arguments. To ignore them would give a wrong answer. */
export function refuseSurplus(surplus: unknown[], message: string): void {
  if (surplus.length > 0) throw new Error(message);
}
