// Arrays that live in JavaScript: what shape they have, and how they are written to a padded buffer.

import { Element, elementOf, type Storage, type TypedArray } from './formats';
import { type Image, isImage, sizeOf, writeImages } from './images';
import { FlatArray } from './operand';

const MAX_RANK = 4;

/** A value that no kernel can use. It is an error only if one tries to. */
export class Unusable {
  constructor(readonly description: string) {}
}

/** Thrown while writing an array. The host, which knows the argument's name, makes an Error of it. */
export class BadItem extends Error {
  /** Of the item, outermost index first. */
  readonly path: number[] = [];
}

export class HostArray {
  constructor(
    readonly element: number,
    readonly shape: readonly number[],
    /** Nested rows, row-major numbers, or images. */
    readonly data: ArrayLike<unknown>,
    /** If `data` is row-major numbers, the distance between its rows. */
    readonly pitch: number | null,
  ) {}

  get images(): Image[] | null {
    return this.element === Element.Pixel && this.pitch === null ? (this.data as Image[]) : null;
  }

  /** Whether `data` is, but for padding at its end, a buffer whose rows are `pitch` apart. */
  isLaidOut(pitch: number): boolean {
    return this.shape.length === 1 || this.pitch === pitch;
  }

  /** Fills `target` from `start` to at most `end`. */
  write(target: Storage, pitch: number, start: number, end: number): void {
    const { shape, data, images } = this;
    if (images) {
      const bytes = target.subarray(start, end) as Uint8Array;
      writeImages(images, shape[shape.length - 2], shape[shape.length - 3], bytes);
    } else if (this.pitch === null) {
      writeNested(data, shape, 0, target, start, pitch);
    } else if (this.isLaidOut(pitch)) {
      writeRun(data, 0, Math.min(data.length, end - start), target, start);
    } else {
      const rowLength = shape[shape.length - 1];
      for (let from = 0, to = start; from < data.length; from += this.pitch, to += pitch) {
        writeRun(data, from, rowLength, target, to);
      }
    }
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

/** Below this length, a loop beats the call of `set`. */
const SHORT_RUN = 16;

function writeRun(
  source: ArrayLike<unknown>,
  from: number,
  length: number,
  target: Storage,
  to: number,
): void {
  if (Array.isArray(source)) {
    // `set` would turn strings, null and objects into numbers without a word.
    for (let i = 0; i < length; i++) {
      const item: unknown = source[from + i];
      if (typeof item !== 'number' && typeof item !== 'boolean') {
        throw at(from + i, new BadItem(`is ${describeValue(item)}, not a number`));
      }
      target[to + i] = item as number;
    }
  } else if (length === source.length) {
    target.set(source as TypedArray, to);
  } else if (length < SHORT_RUN) {
    for (let i = 0; i < length; i++) target[to + i] = source[from + i] as number;
  } else {
    target.set((source as TypedArray).subarray(from, from + length), to);
  }
}

function at(index: number, error: unknown): unknown {
  if (error instanceof BadItem) error.path.unshift(index);
  return error;
}

/** Gives the position after the last row written. */
function writeNested(
  rows: unknown,
  shape: readonly number[],
  axis: number,
  target: Storage,
  to: number,
  pitch: number,
): number {
  if (!Array.isArray(rows) && elementOf(rows) === undefined)
    throw new BadItem(`is ${describeValue(rows)}, not a row`);
  const items = rows as ArrayLike<unknown>;
  const length = shape[axis];
  if (items.length !== length) {
    throw new BadItem(
      `has length ${items.length}, but the first row has length ${length}: rows cannot be ragged`,
    );
  }
  if (axis === shape.length - 1) {
    writeRun(items, 0, length, target, to);
    return to + pitch;
  }
  // The usual rows, which are also those of every result, are copied without a call.
  const rowLength = axis === shape.length - 2 ? shape[axis + 1] : -1;
  let i = 0;
  try {
    for (; i < length; i++) {
      const item = items[i];
      if (item instanceof Float32Array && item.length === rowLength) {
        target.set(item, to);
        to += pitch;
      } else {
        to = writeNested(item, shape, axis + 1, target, to, pitch);
      }
    }
  } catch (error) {
    throw at(i, error);
  }
  return to;
}

function allRowsHold(element: number, rows: unknown, depth: number): boolean {
  if (depth === 0) return elementOf(rows) === element;
  return Array.isArray(rows) && rows.every((row) => allRowsHold(element, row, depth - 1));
}

/** The first row at each level gives the shape. The others are checked as they are written. */
function fromNested(rows: unknown[]): HostArray | Unusable {
  const shape: number[] = [];
  let item: unknown = rows;
  for (; Array.isArray(item) && shape.length <= MAX_RANK; item = item[0]) shape.push(item.length);

  let element = elementOf(item);
  if (element !== undefined) {
    shape.push((item as TypedArray).length);
    if (element !== Element.Float && !allRowsHold(element, rows, shape.length - 1)) element = Element.Float;
  }
  if (shape.length > MAX_RANK) return new Unusable(`an array nested more than ${MAX_RANK} deep`);
  if (element === undefined && typeof item !== 'number' && typeof item !== 'boolean' && !shape.includes(0)) {
    if (shape.length === 1 && isImage(item)) return fromImages(rows, shape);
    return new Unusable(`an array that holds ${describeValue(item)}`);
  }
  return new HostArray(element ?? Element.Float, shape, rows, null);
}

function fromImages(images: unknown[], outerShape: number[]): HostArray | Unusable {
  if (!images.every(isImage)) return new Unusable('an array of images mixed with other things');
  const sizes = images.map(sizeOf);
  const [width, height] = sizes[0];
  if (sizes.some((size) => size.includes(0)))
    return new Unusable('an image that is empty, or has not loaded');
  if (sizes.some(([w, h]) => w !== width || h !== height))
    return new Unusable('an array of images of unequal sizes');
  return new HostArray(Element.Pixel, [...outerShape, height, width, 4], images, null);
}

function fromFlat({ data, shape }: FlatArray): HostArray | Unusable {
  const element = Array.isArray(data) ? Element.Float : elementOf(data);
  if (element === undefined) return new Unusable(`an input that holds ${describeValue(data)}`);
  const isShape =
    shape.length >= 1 && shape.length <= MAX_RANK && shape.every((n) => Number.isInteger(n) && n >= 0);
  if (!isShape || shape.reduce((a, b) => a * b) !== data.length) {
    return new Unusable(`an input whose ${data.length} values do not fill its size of ${shape.join(' by ')}`);
  }
  return new HostArray(element, shape, data, shape[shape.length - 1]);
}

export function asHostArray(value: unknown): HostArray | Unusable {
  const isPlain = Array.isArray(value);
  if (isPlain && typeof value[0] !== 'number') return fromNested(value);
  const element = isPlain ? Element.Float : elementOf(value);
  if (element !== undefined) {
    const { length } = value as TypedArray;
    return new HostArray(element, [length], value as TypedArray, length);
  }
  if (value instanceof FlatArray) return fromFlat(value);
  return isImage(value) ? fromImages([value], []) : new Unusable(describeValue(value));
}
