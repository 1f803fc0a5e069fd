// The kinds of array that JavaScript has, and the typed arrays that hold each format.

/** An array's constructor, as `ir::Element` names it. 'Array' is also rows of several kinds. */
export type Element = 'Array' | keyof typeof TYPED_ARRAYS | '(pixels)';

/** How an element is stored: `ir::Format`. */
export type Format = keyof typeof FORMATS;

/** A flat typed array that is laid out as a buffer is. */
export type Cells = Float32Array | Int32Array | Uint32Array | Uint8Array | Float64Array;

export interface CellsClass {
  new (lengthOrValues: number | ArrayLike<number>): Cells;
  new (buffer: ArrayBufferLike, byteOffset: number, length: number): Cells;
  readonly name: string;
  readonly BYTES_PER_ELEMENT: number;
}

export const TYPED_ARRAYS = {
  Float32Array,
  Float64Array,
  Int8Array,
  Int16Array,
  Int32Array,
  Uint8Array,
  Uint8ClampedArray,
  Uint16Array,
  Uint32Array,
};

export const FORMATS = {
  float32: Float32Array as CellsClass,
  int32: Int32Array as CellsClass,
  uint32: Uint32Array as CellsClass,
  unorm8: Uint8Array as CellsClass,
  floatBytes: Float32Array as CellsClass,
  float64: Float64Array as CellsClass,
};

export type CellType = 'float' | 'int' | 'uint' | 'byte' | 'double';

export const CELLS: Record<CellType, CellsClass> = {
  float: Float32Array,
  int: Int32Array,
  uint: Uint32Array,
  byte: Uint8Array,
  double: Float64Array,
} as never;

/** A typed array of any kind. */
export interface TypedArray extends ArrayLike<number> {
  readonly [Symbol.toStringTag]: string;
  readonly buffer: ArrayBufferLike;
  subarray(begin: number, end: number): TypedArray;
  at(index: number): number | undefined;
}

/** The kind of a typed array of numbers, and else undefined. It goes by the tag, which crosses realms. */
export function elementOf(value: unknown): keyof typeof TYPED_ARRAYS | undefined {
  if (!ArrayBuffer.isView(value)) return undefined;
  const tag = (value as unknown as TypedArray)[Symbol.toStringTag];
  if (tag === 'Float32Array' || tag === 'Float16Array') return 'Float32Array';
  return Object.hasOwn(TYPED_ARRAYS, tag) ? (tag as keyof typeof TYPED_ARRAYS) : undefined;
}

/** Such an array has the length 0, and would otherwise pass for an empty one. */
export function hasLostItsBuffer(array: TypedArray): boolean {
  if (array.length > 0) return false;
  try {
    array.at(0);
    return false;
  } catch {
    return true;
  }
}
