// Arrays that live in JavaScript: what shape they have, and how they are written to a padded buffer.

import { type Cells, type Element, elementOf, hasLostItsBuffer, type TypedArray } from './elements';
import { type Image, isImage, sizeOf, writeImages } from './images';
import { countOf } from './layout';
import { BadItem, describeValue, writeNested, writeRun } from './write-rows';

export const MAX_RANK = 4;

const WITHOUT_BUFFER = 'a typed array whose buffer was detached, as by a transfer, or has shrunk';

/** A value that no kernel can use. It is an error only if one tries to. */
export class Unusable {
  constructor(readonly description: string) {}
}

/** Row-major numbers with a shape, outermost axis first. `asHostArray` checks that the two agree. */
export class FlatArray {
  constructor(
    readonly data: ArrayLike<number>,
    readonly shape: readonly number[],
  ) {}
}

export class HostArray {
  constructor(
    readonly element: Element,
    readonly shape: readonly number[],
    /** Nested rows, row-major numbers, or images. */
    readonly data: ArrayLike<unknown>,
    /** If `data` is row-major numbers, the distance between its rows. */
    readonly pitch: number | null,
    /** Whether the last axis is the 2 to 4 components of a cell. */
    readonly vectorCells = element === '(pixels)',
    /** If it is the list that `GPU.ragged` makes, the kind of its rows. */
    readonly ragged?: Element,
  ) {}

  get images(): Image[] | null {
    return this.element === '(pixels)' && this.pitch === null ? (this.data as Image[]) : null;
  }

  /** A declaration is only a hint: it counts if the last axis could be a vector. */
  declaredAsVectors(): HostArray {
    const { element, shape, data, pitch } = this;
    const components = shape[shape.length - 1];
    return components >= 2 && components <= 4 ? new HostArray(element, shape, data, pitch, true) : this;
  }

  /** Whether `data` is, but for padding at its end, a buffer whose rows are `pitch` apart. */
  isLaidOut(pitch: number): boolean {
    return this.shape.length === 1 || this.pitch === pitch;
  }

  /** Fills `target` from `start` to at most `end`. Throws a `BadItem`. */
  write(target: Cells, pitch: number, start: number, end: number): void {
    const { shape, data } = this;
    if (this.pitch === null) {
      const { images } = this;
      if (!images) return void writeNested(data, shape, 0, target, start, pitch);
      const bytes = target.subarray(start, end) as Uint8Array;
      writeImages(images, shape[shape.length - 2], shape[shape.length - 3], bytes);
    } else if (this.isLaidOut(pitch)) {
      writeRun(data, 0, Math.min(data.length, end - start), target, start);
    } else {
      const rows = countOf({ shape: shape.slice(0, -1) });
      for (let row = 0; row < rows; row++)
        writeRun(data, row * this.pitch, shape[shape.length - 1], target, start + row * pitch);
    }
  }

  /** Throws a `BadItem` if its rows differ in length. */
  checkRows(): void {
    if (this.pitch === null && !this.images) writeNested(this.data, this.shape, 0, null, 0, 0);
  }
}

function allRowsHold(element: Element, rows: unknown, depth: number): boolean {
  if (depth === 0) return elementOf(rows) === element;
  return Array.isArray(rows) && rows.every((row) => allRowsHold(element, row, depth - 1));
}

/** The first row at each level gives the shape. The others are checked as they are written. */
function fromNested(rows: unknown[]): HostArray | Unusable {
  const shape: number[] = [];
  let item: unknown = rows;
  for (; Array.isArray(item) && shape.length <= MAX_RANK; item = item[0]) shape.push(item.length);

  let element: Element | undefined = elementOf(item);
  if (element !== undefined) {
    if (hasLostItsBuffer(item as TypedArray)) return new Unusable(`an array that holds ${WITHOUT_BUFFER}`);
    shape.push((item as TypedArray).length);
    if (element !== 'Float32Array' && !allRowsHold(element, rows, shape.length - 1)) element = 'Array';
  }
  if (shape.length > MAX_RANK) return new Unusable(`an array nested more than ${MAX_RANK} deep`);
  if (element === undefined && typeof item !== 'number' && typeof item !== 'boolean' && !shape.includes(0)) {
    if (shape.length === 1 && isImage(item)) return fromImages(rows, shape);
    return new Unusable(`an array that holds ${describeValue(item)}`);
  }
  return new HostArray(element ?? 'Array', shape, rows, null);
}

function fromImages(images: unknown[], outerShape: number[]): HostArray | Unusable {
  if (!images.every(isImage)) return new Unusable('an array of images mixed with other things');
  const sizes = images.map(sizeOf);
  const [width, height] = sizes[0];
  if (sizes.some((size) => size.includes(0)))
    return new Unusable('an image that is empty, or has not loaded');
  if (sizes.some(([w, h]) => w !== width || h !== height))
    return new Unusable('an array of images of unequal sizes');
  return new HostArray('(pixels)', [...outerShape, height, width, 4], images, null);
}

function fromFlat({ data, shape }: FlatArray): HostArray | Unusable {
  const element = Array.isArray(data) ? 'Array' : elementOf(data);
  if (element === undefined) return new Unusable(`an input that holds ${describeValue(data)}`);
  if (element !== 'Array' && hasLostItsBuffer(data as TypedArray)) return new Unusable(WITHOUT_BUFFER);
  const isShape =
    shape.length >= 1 && shape.length <= MAX_RANK && shape.every((n) => Number.isInteger(n) && n >= 0);
  if (!isShape || shape.reduce((a, b) => a * b) !== data.length) {
    return new Unusable(`an input whose ${data.length} values do not fill its size of ${shape.join(' by ')}`);
  }
  return new HostArray(element, shape, data, shape[shape.length - 1]);
}

export function asHostArray(value: unknown): HostArray | Unusable {
  if (Array.isArray(value)) {
    return typeof value[0] === 'number'
      ? new HostArray('Array', [value.length], value, value.length)
      : fromNested(value);
  }
  const element = elementOf(value);
  if (element !== undefined) {
    const list = value as TypedArray;
    return hasLostItsBuffer(list)
      ? new Unusable(WITHOUT_BUFFER)
      : new HostArray(element, [list.length], list, list.length);
  }
  if (value instanceof FlatArray) return fromFlat(value);
  return isImage(value) ? fromImages([value], []) : new Unusable(describeValue(value));
}

/** A flat array that is declared as a list of vectors is read `components` numbers at a time. */
export function inGroupsOf(components: number, array: HostArray): HostArray {
  const { element, shape, data } = array;
  if (shape.length !== 1 || shape[0] === 0) return array;
  if (shape[0] % components !== 0) {
    throw new Error(
      `A flat array declared 'Array1D(${components})' must have a multiple of ${components} numbers, not ${shape[0]}`,
    );
  }
  return new HostArray(element, [shape[0] / components, components], data, components);
}

/** 1 for each truthy cell of a mask, and 0 for any other. A device would take a tiny number for zero. */
export function truthOf(mask: HostArray): HostArray {
  const { shape, data } = mask;
  const pitch = shape[shape.length - 1];
  const truth = new Uint8Array(countOf(mask));
  const isReadInPlace = !Array.isArray(data) && mask.isLaidOut(pitch);
  const cells = isReadInPlace ? (data as Cells) : new Float64Array(truth.length);
  try {
    if (!isReadInPlace) mask.write(cells, pitch, 0, cells.length);
  } catch (error) {
    throw error instanceof BadItem ? error.about('The mask') : error;
  }
  // False for NaN too, and with no branch to mispredict.
  for (let i = 0; i < truth.length; i++) truth[i] = +(Math.abs(cells[i]) > 0);
  return new HostArray('Uint8Array', shape, truth, pitch);
}
