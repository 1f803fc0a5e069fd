// What the module's JavaScript libraries call: `runtime::Host` in native/runtime/host.h, which says what a `value`
// is, and memory to stage uploads in. A `format` or an `element` is its number in the module's protocol.

import type { NativeModule, Protocol } from 'lockstep-native';
import {
  type Cells,
  type CellsClass,
  type Format,
  FORMATS,
  TYPED_ARRAYS,
  type TypedArray,
} from '../data/elements';
import { HostArray, type Unusable } from '../data/host-array';
import { bitmapsOf, type Image, isUploadable } from '../data/images';
import { entryOf } from '../data/modules';
import { copyStrided } from '../data/strided-copy';
import { atItem, BadItem, describeValue } from '../data/write-rows';
import { threads } from './threads/threads';

/** A larger staging buffer is used once, and left to the garbage collector. */
const MAX_KEPT_BYTES = 64 << 20;

let module: NativeModule;
let classOfFormat: CellsClass[];
let classOfElement: CellsClass[];
let staging = new ArrayBuffer(0);
let promises: Promise<unknown>[] = [];

const borrowed: unknown[] = [];
let borrowedCount = 0;
/** No value is 0. */
const held: unknown[] = [undefined];
const freePlaces: number[] = [];

const valueAt = (value: number): unknown => (value < 0 ? borrowed[~value] : held[value]);

const named = (error: unknown): unknown => (error instanceof BadItem ? error.about(module.subject()) : error);

/** WebGL refuses a view of a buffer that can change its size. */
const hasFixedSize = ({ buffer }: TypedArray): boolean =>
  !(buffer as { resizable?: boolean }).resizable && !(buffer as { growable?: boolean }).growable;

export const host = {
  connect(loaded: NativeModule, { formats, elements }: Protocol): void {
    module = loaded;
    classOfFormat = Object.keys(formats).map((name) => FORMATS[name as Format]);
    classOfElement = Object.keys(elements).map((name) => TYPED_ARRAYS[name as 'Int32Array'] as CellsClass);
  },

  /** Names `value` until `endEntry`. */
  borrow(value: unknown): number {
    borrowed[borrowedCount] = value;
    return ~borrowedCount++;
  },

  endEntry(): void {
    while (borrowedCount > 0) borrowed[--borrowedCount] = undefined;
  },

  /** Names `value` until it is taken. */
  hold(value: unknown): number {
    const place = freePlaces.pop() ?? held.length;
    held[place] = value;
    return place;
  },

  take(value: number): unknown {
    const taken = held[value];
    held[value] = undefined;
    freePlaces.push(value);
    return taken;
  },

  /** Adds to what must be awaited before the submission in hand can be finished without blocking. */
  expect: (promise: Promise<unknown>): void => void promises.push(promise),

  takeExpected(): Promise<unknown>[] {
    const taken = promises;
    promises = [];
    return taken;
  },

  valueAt,
  threads,
  entryOf,

  /** They wait until the module has been left, since a program may have replaced `console.warn`. */
  warnings: [] as [text: string, hint: string][],

  /** Leaves out those whose hint is among the `given`. */
  giveWarnings(given: Set<string>): void {
    for (const [text, hint] of host.warnings.splice(0)) {
      if (!given.has(hint)) console.warn(text);
      given.add(hint);
    }
  },

  cells: (value: number): Cells => valueAt(value) as Cells,

  newCells: (element: number, length: number): number => host.hold(new classOfElement[element](length)),

  /** New cells, unless `spare` names some that fit: new memory costs more than the copy. */
  holdCopy(source: Cells, start: number, end: number, spare: number): number {
    const cells = valueAt(spare) as Cells | undefined;
    if (cells?.length !== end - start || cells.constructor !== source.constructor)
      return host.hold(source.slice(start, end));
    cells.set(source.subarray(start, end));
    return host.hold(cells);
  },

  describe: (value: number): string => (valueAt(value) as Unusable).description,

  allocate: (format: number, bytes: number): Cells =>
    new classOfFormat[format](bytes / classOfFormat[format].BYTES_PER_ELEMENT),

  view: (format: number, buffer: ArrayBufferLike, address: number, bytes: number): Cells =>
    new classOfFormat[format](buffer, address, bytes / classOfFormat[format].BYTES_PER_ELEMENT),

  /** All of `buffer` in each format, so that a small transfer need make no view. */
  viewsOf: (buffer: ArrayBufferLike): Cells[] =>
    classOfFormat.map((_, format) => host.view(format, buffer, 0, buffer.byteLength)),

  /** Memory with any contents, good until it is next asked for. */
  scratch(format: number, bytes: number): Cells {
    if (bytes > MAX_KEPT_BYTES) return host.allocate(format, bytes);
    if (bytes > staging.byteLength) staging = new ArrayBuffer(bytes);
    return host.view(format, staging, 0, bytes);
  },

  write(value: number, target: Cells, pitch: number, start = 0, end = target.length): void {
    const source = valueAt(value);
    try {
      if (source instanceof HostArray) source.write(target, pitch, start, end);
      else target.set((source as Cells).subarray(0, end - start), start);
    } catch (error) {
      throw named(error);
    }
  },

  pack(value: number, cells: number): void {
    const { shape } = valueAt(value) as HostArray;
    host.write(value, host.cells(cells), shape[shape.length - 1]);
  },

  checkRows(value: number): void {
    try {
      (valueAt(value) as HostArray).checkRows();
    } catch (error) {
      throw named(error);
    }
  },

  /** The array as a texture holds it: the caller's own if that will do, though it may be shorter than `bytes`. */
  stage(value: number, format: number, pitch: number, bytes: number): Cells {
    const source = valueAt(value);
    const flat = (
      source instanceof HostArray ? source.isLaidOut(pitch) && source.data : source
    ) as TypedArray;
    if (flat && flat[Symbol.toStringTag] === classOfFormat[format].name && hasFixedSize(flat))
      return flat as Cells;
    const target = host.scratch(format, bytes);
    host.write(value, target, pitch);
    return target;
  },

  /** The images of `value`, if WebGL can take them as they are. */
  imagesOf(value: number): Image[] | null {
    const source = valueAt(value);
    const images = source instanceof HostArray ? source.images : null;
    return images?.every((image) => isUploadable(image, module.GL.currentContext.GLctx)) ? images : null;
  },

  /** The same for WebGPU. */
  bitmapsOf(value: number, width: number, height: number): Promise<ImageBitmap>[] | null {
    const source = valueAt(value);
    return source instanceof HostArray && source.images ? bitmapsOf(source.images, width, height) : null;
  },

  getAll(value: number, first: number, stride: number, numbers: Float64Array): void {
    const source = valueAt(value);
    const items = source instanceof HostArray ? source.data : (source as Cells);
    for (let i = 0, at = first; i < numbers.length; i++, at += stride) {
      const item = items[at];
      if (typeof item !== 'number')
        throw named(atItem(at, new BadItem(`must be a number, but it is ${describeValue(item)}`)));
      numbers[i] = item;
    }
  },

  copy: copyStrided,

  /** Looks at the rows within the first `length` elements, and not at their padding. */
  findNonzero(value: number, rowLength: number, pitch: number, length: number): number {
    const cells = host.cells(value);
    for (let row = 0; row < length; row += pitch) {
      for (let i = row; i < row + rowLength; i++) if (cells[i] !== 0) return i;
    }
    return -1;
  },
};
