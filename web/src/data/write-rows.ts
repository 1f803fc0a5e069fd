// Writes a user's rows to a padded buffer, and checks them on the way.

import { type Cells, elementOf, type TypedArray } from './elements';
import { SHORT_RUN } from './strided-copy';

/** Thrown while reading an array. Whoever knows the array's name makes an Error of it. */
export class BadItem extends Error {
  /** Of the item, outermost index first. */
  readonly path: number[] = [];

  /** `subject` is such as "Argument 'weights'". */
  about(subject: string): Error {
    const item = this.path.map((index) => `[${index}]`).join('');
    return new Error(`${subject}: item ${item} ${this.message}`, { cause: this });
  }
}

export function describeValue(value: unknown): string {
  if (value === null || value === undefined) return String(value);
  if (Array.isArray(value)) return 'an array';
  if (ArrayBuffer.isView(value))
    return `a typed array (${(value as unknown as TypedArray)[Symbol.toStringTag]})`;
  if (value instanceof Promise) return 'a promise (await it first)';
  return typeof value === 'object' ? 'an object' : `a ${typeof value}`;
}

export function atItem(index: number, error: unknown): unknown {
  if (error instanceof BadItem) error.path.unshift(index);
  return error;
}

export function writeRun(
  source: ArrayLike<unknown>,
  from: number,
  length: number,
  target: Cells,
  to: number,
): void {
  if (Array.isArray(source)) {
    // `set` would turn strings, null and objects into numbers without a word.
    for (let i = 0; i < length; i++) {
      const item: unknown = source[from + i];
      if (typeof item !== 'number' && typeof item !== 'boolean') {
        throw atItem(from + i, new BadItem(`is ${describeValue(item)}, not a number`));
      }
      target[to + i] = item as number;
    }
  } else if (length < SHORT_RUN) {
    for (let i = 0; i < length; i++) target[to + i] = source[from + i] as number;
  } else {
    target.set(
      (length === source.length
        ? source
        : (source as TypedArray).subarray(from, from + length)) as TypedArray,
      to,
    );
  }
}

/** Gives the position after the last row. Without a target it checks the rows, and not their items. */
export function writeNested(
  rows: unknown,
  shape: readonly number[],
  axis: number,
  target: Cells | null,
  to: number,
  pitch: number,
): number {
  if (!Array.isArray(rows) && elementOf(rows) === undefined)
    throw new BadItem(`is ${describeValue(rows)}, not a row`);
  const items = rows as ArrayLike<unknown>;
  const length = shape[axis];
  if (items.length !== length) {
    throw new BadItem(
      `has length ${items.length}, but the first row has length ${length}: rows cannot be ragged, unless GPU.ragged wraps them`,
    );
  }
  if (axis === shape.length - 1) {
    if (target) writeRun(items, 0, length, target, to);
    return to + pitch;
  }
  // The usual rows, which are also those of every result, are copied without a call.
  const rowLength = axis === shape.length - 2 && shape[axis + 1] > 0 ? shape[axis + 1] : -1;
  let i = 0;
  try {
    for (; i < length; i++) {
      const item = items[i];
      if (item instanceof Float32Array && item.length === rowLength) {
        target?.set(item, to);
        to += pitch;
      } else {
        to = writeNested(item, shape, axis + 1, target, to, pitch);
      }
    }
  } catch (error) {
    throw atItem(i, error);
  }
  return to;
}
