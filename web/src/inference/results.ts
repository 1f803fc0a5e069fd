// The types that results are inferred to have. Nothing in this folder exists at run time.

import type { CellType } from '../engine';
import type { Texture } from '../values/texture';

export type TypedArrayOf<Type> = {
  float: Float32Array;
  int: Int32Array;
  uint: Uint32Array;
  byte: Uint8Array;
  double: Float64Array;
}[Type & CellType];

/** `Row` within a list for each further item of the tuple `Axes`, or `Unknown` if their count is not known. */
export type Nested<Row, Axes, Unknown> = Axes extends readonly [unknown]
  ? Row
  : Axes extends readonly [unknown, unknown, ...infer Rest]
    ? Nested<Row, [unknown, ...Rest], Unknown>[]
    : Unknown;

/** Assignable to any list or tuple of lists, and to a texture. */
type AnyResult = never[] & [never, never] & Texture & Float32Array;

/**
 * `Value`, which may also be cast to any other result, as in `kernel(a) as number[][]`. A cast needs only one member
 * of a union to fit, while any other use must suit both.
 */
export type Castable<Value> = Value | (Value & AnyResult);

/** A promise that may stand where a `KernelOutput` is declared, as it must for `IKernelRunShortcut`. */
export type Later<Value> = Promise<Value> & Texture & Record<keyof Texture, never>;

export type LaterIf<Awaits, Value> = [Awaits] extends [true] ? Later<Value> : Value;

export type TextureOf<Values> = { toArray(): Values; clone(): TextureOf<Values> } & Texture;

/** What an instance's mode makes a promise of: nothing, the calls of kernels, or all that reaches the host. */
export type Awaiting<Mode, Device> = [Mode] extends ['webgpu' | 'auto']
  ? 'all'
  : [Mode] extends ['async' | 'webgpu' | 'auto']
    ? 'calls'
    : [Device] extends [object]
      ? 'all'
      : 'nothing';

export type ReadLater<Awaits, Value> = Awaits extends 'all' ? Promise<Value> : Value;
