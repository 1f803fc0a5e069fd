// What the module's JavaScript libraries call: the values of the call in progress, and memory to stage them in.
// A `value` is an index in those values, and a `format` is an `ir::Format`.

import { STORAGE, type Storage, type TypedArray } from './formats';
import { BadItem, HostArray, type Unusable } from './host-array';
import { type Image, isUploadable } from './images';
import type { Recording } from './replay';

/** Says what a value is to the user: "Argument 'weights'". */
export interface Namer {
  nameOf(value: number): string;
}

/** An earlier result, which the next may overwrite. */
export class Spare {
  constructor(readonly array: Storage | undefined) {}
}

/** A larger staging buffer is used once, and left to the garbage collector. */
const MAX_KEPT_BYTES = 64 << 20;

const NO_VALUES: unknown[] = [];

let values = NO_VALUES;
let namer: Namer | undefined;
let staging = new ArrayBuffer(0);

export const host = {
  recording: undefined as Recording | undefined,

  /** The context that the module is working on. Set when it loads. */
  currentGl: undefined as unknown as () => WebGLRenderingContext,

  begin(callValues: unknown[], callNamer: Namer | undefined): void {
    values = callValues;
    namer = callNamer;
  },

  end(): void {
    values = NO_VALUES;
    namer = host.recording = undefined;
  },

  /** Adds what was read back to the values. */
  keep: (result: Storage | Promise<Storage>): number => values.push(result) - 1,

  kept: (value: number): Storage => values[value] as Storage,

  /** A new array, unless the first value is a spare one that fits: new memory costs more than the copy. */
  copyOf(source: Storage, start: number, end: number): Storage {
    const spare = values[0] instanceof Spare ? values[0].array : undefined;
    if (spare?.length !== end - start || spare.constructor !== source.constructor)
      return source.slice(start, end);
    spare.set(source.subarray(start, end));
    return spare;
  },

  describe: (value: number): string => (values[value] as Unusable).description,

  allocate: (format: number, bytes: number): Storage =>
    new STORAGE[format](bytes / STORAGE[format].BYTES_PER_ELEMENT),

  view: (format: number, buffer: ArrayBufferLike, address: number, bytes: number): Storage =>
    new STORAGE[format](buffer, address, bytes / STORAGE[format].BYTES_PER_ELEMENT),

  /** All of `buffer` in each format, so that a small transfer need make no view. */
  viewsOf: (buffer: ArrayBufferLike): Storage[] =>
    STORAGE.map((_, format) => host.view(format, buffer, 0, buffer.byteLength)),

  /** Memory with any contents, good until it is next asked for. */
  scratch(format: number, bytes: number): Storage {
    if (bytes > MAX_KEPT_BYTES) return host.allocate(format, bytes);
    if (bytes > staging.byteLength) staging = new ArrayBuffer(bytes);
    return host.view(format, staging, 0, bytes);
  },

  write(value: number, target: Storage, pitch: number, start = 0, end = target.length): void {
    const source = values[value];
    if (!(source instanceof HostArray)) {
      // It was read back from another backend, and differs only in the padding at its end.
      target.set((source as Storage).subarray(0, end - start), start);
      return;
    }
    try {
      source.write(target, pitch, start, end);
    } catch (error) {
      if (!(error instanceof BadItem)) throw error;
      const item = error.path.map((index) => `[${index}]`).join('');
      throw new Error(`${namer?.nameOf(value) ?? 'The array'}: item ${item} ${error.message}`, {
        cause: error,
      });
    }
  },

  /** The array as a texture holds it: the caller's own if that will do, though it may be shorter than `bytes`. */
  stage(value: number, format: number, pitch: number, bytes: number): Storage {
    const source = values[value];
    if (source instanceof HostArray && source.isLaidOut(pitch)) {
      const data = source.data as TypedArray;
      if (data[Symbol.toStringTag] === STORAGE[format].name) return data as Storage;
    }
    const target = host.scratch(format, bytes);
    host.write(value, target, pitch);
    return target;
  },

  /** The images of `value`, if WebGL can take them as they are. */
  imagesOf(value: number): Image[] | null {
    const source = values[value];
    const images = source instanceof HostArray ? source.images : null;
    return images?.every((image) => isUploadable(image, host.currentGl())) ? images : null;
  },

  element: (value: number, position: number): number => (values[value] as Storage)[position],

  findNonzero: (value: number, rowLength: number, pitch: number, length: number): number =>
    findNonzero(values[value] as Storage, rowLength, pitch, length),
};

/** Looks at the rows within the first `length` elements, and not at their padding. */
export function findNonzero(array: Storage, rowLength: number, pitch: number, length: number): number {
  for (let row = 0; row < length; row += pitch) {
    for (let i = row; i < row + rowLength; i++) if (array[i] !== 0) return i;
  }
  return -1;
}
