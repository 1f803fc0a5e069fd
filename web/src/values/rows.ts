// Between one flat typed array and the nested rows that callers see.

import { isList } from './checks';
import { MAX_RANK } from '../data/host-array';
import { copyFlipped } from '../data/images';
import type { NumberArray } from './types';

export type Nested<Row> = Row | Nested<Row>[];

/** Views `flat` as rows. `sizes` is innermost first, and a row starts every `pitch` elements. */
export function nest<Row extends NumberArray>(
  flat: Row,
  sizes: readonly number[],
  pitch = sizes[0],
): Nested<Row> {
  let start = -pitch;
  const level = (axis: number): Nested<Row> =>
    axis === 0
      ? (flat.subarray((start += pitch), start + sizes[0]) as Row)
      : Array.from({ length: sizes[axis] }, () => level(axis - 1));
  return level(sizes.length - 1);
}

/** The innermost arrays of `nested`, in order. */
export function rowsOf(nested: ArrayLike<unknown>): ArrayLike<number>[] {
  return isList(nested[0])
    ? Array.from(nested as ArrayLike<ArrayLike<unknown>>).flatMap(rowsOf)
    : [nested as ArrayLike<number>];
}

/** The length of each axis, innermost first. */
export function sizesOf(nested: unknown): number[] {
  return isList(nested) ? [...sizesOf(nested[0]), nested.length] : [];
}

/** Not the array's own `slice`, which on Node's Buffer gives a view. */
const copyOfTyped = <Typed>(array: Typed): Typed => Uint8Array.prototype.slice.call(array) as Typed;

/** A copy of so many levels of an array. Anything else is returned as it is. */
export function copyOf<Value>(nested: Value, levels = MAX_RANK): Value {
  if (!isList(nested) || levels === 0) return nested;
  return (
    Array.isArray(nested) ? nested.map((item: unknown) => copyOf(item, levels - 1)) : copyOfTyped(nested)
  ) as Value;
}

/** RGBA bytes with the order of the rows reversed. */
export function flipPixels<Pixels extends Uint8Array | Uint8ClampedArray>(
  pixels: Pixels,
  width: number,
  height: number,
): Pixels {
  const flipped = copyOfTyped(pixels);
  copyFlipped(pixels, flipped, width, height);
  return flipped;
}
