// The native enums, and the typed arrays that hold each format.

import type { Format } from './types';

/** `runtime::Element`. */
export const Element = {
  Float: 0,
  Int8: 1,
  Uint8: 2,
  Int16: 3,
  Uint16: 4,
  Int32: 5,
  Uint32: 6,
  Pixel: 7,
} as const;

/** By `ir::Format`, as is `STORAGE`. */
export const FORMATS: readonly Format[] = ['float32', 'int32', 'uint32', 'unorm8', 'floatBytes'];

export type Storage = Float32Array | Int32Array | Uint32Array | Uint8Array;

interface StorageClass {
  new (length: number): Storage;
  new (buffer: ArrayBufferLike, byteOffset: number, length: number): Storage;
  readonly name: string;
  readonly BYTES_PER_ELEMENT: number;
}

export const STORAGE: readonly StorageClass[] = [
  Float32Array,
  Int32Array,
  Uint32Array,
  Uint8Array,
  Float32Array,
];

/** A typed array of any kind. */
export interface TypedArray extends ArrayLike<number> {
  readonly [Symbol.toStringTag]: string;
  subarray(begin: number, end: number): TypedArray;
}

const ELEMENTS = new Map<string, number>([
  ['Float32Array', Element.Float],
  ['Float64Array', Element.Float],
  ['Float16Array', Element.Float],
  ['Int8Array', Element.Int8],
  ['Uint8Array', Element.Uint8],
  ['Uint8ClampedArray', Element.Uint8],
  ['Int16Array', Element.Int16],
  ['Uint16Array', Element.Uint16],
  ['Int32Array', Element.Int32],
  ['Uint32Array', Element.Uint32],
]);

/** What a typed array of numbers holds, and else undefined. It goes by the tag, which crosses realms. */
export function elementOf(value: unknown): number | undefined {
  return ArrayBuffer.isView(value)
    ? ELEMENTS.get((value as unknown as TypedArray)[Symbol.toStringTag])
    : undefined;
}
