// The type of a device array whose cells and axes are known. `Axes` is a tuple with an item for each.

import type { Extreme, Found, SumOptions } from '../arrays/algorithms';
import type { DeviceArray } from '../arrays/device-array';
import type { CellType } from '../engine';
import type { Untyped } from '../values/types';
import type { Castable, Nested, ReadLater, TypedArrayOf } from './results';

type Sums<Type> = Type extends 'byte' ? 'uint' : Type;
type Means<Type> = Type extends 'double' ? Type : 'float';
type Reduced<Axes> = Axes extends [unknown, unknown, ...infer Rest] ? [1, ...Rest] : Axes;

/** An index takes its axis away. */
type Sliced<Axes, Cuts> = Cuts extends []
  ? Axes
  : Cuts extends [infer Cut, ...infer Rest]
    ? [Cut] extends [number]
      ? Sliced<Reduced<Axes>, Rest>
      : number extends Cut
        ? number[]
        : Sliced<Axes, Rest>
    : number[];

/** Of sizes that are given one by one or as a list, perhaps with an order after them. */
export type AxesOfSizes<Sizes> = Sizes extends [...infer Rest, string]
  ? AxesOfSizes<Rest>
  : Sizes extends [infer List extends readonly unknown[]]
    ? [...List]
    : Sizes extends number[]
      ? Sizes
      : number[];

type AxesOfExpression<Text> = Text extends `${string}[${infer Rest}` ? [1, ...AxesOfExpression<Rest>] : [];

/** `Axes` stands if the type is not written with its shape, as in 'int[19][53]'. */
export type ArrayOfExpression<Text, Axes, Awaits> = Text extends CellType
  ? DeviceArrayOf<Text, Axes, Awaits>
  : Text extends `${infer Type extends CellType}[${string}`
    ? DeviceArrayOf<Type, AxesOfExpression<Text>, Awaits>
    : DeviceArray;

export type AxesOfData<Data> =
  Data extends ArrayLike<infer Item>
    ? unknown extends Item
      ? number[]
      : [Item] extends [number]
        ? [1]
        : [1, ...AxesOfData<Item>]
    : number[];

export type CellTypeOfData<Data> = Data extends Int8Array | Int16Array | Int32Array
  ? 'int'
  : Data extends Uint8Array | Uint8ClampedArray | Uint16Array | Uint32Array
    ? 'uint'
    : Data extends number | Float32Array | Float64Array
      ? 'float'
      : Data extends readonly (infer Item)[]
        ? CellTypeOfData<Item>
        : string;

/** The members whose types follow from these. They come before those of any device array. */
interface Inferred<Type, Axes, Awaits> {
  toArray(): ReadLater<Awaits, Castable<Nested<TypedArrayOf<Type>, Axes, Untyped>>>;
  read(): Promise<Castable<TypedArrayOf<Type>>>;

  slice<Cuts extends Parameters<DeviceArray['slice']>>(
    ...cuts: Cuts
  ): DeviceArrayOf<Type, Sliced<Axes, Cuts>, Awaits>;
  transpose(...axes: number[]): DeviceArrayOf<Type, Axes, Awaits>;
  reshape<Sizes extends (number | [] | readonly number[])[]>(
    ...shape: Sizes
  ): DeviceArrayOf<Type, AxesOfSizes<Sizes>, Awaits>;

  sum(): ReadLater<Awaits, number>;
  mean(): ReadLater<Awaits, number>;
  min(): ReadLater<Awaits, number>;
  max(): ReadLater<Awaits, number>;
  argmin(): ReadLater<Awaits, Extreme>;
  argmax(): ReadLater<Awaits, Extreme>;
  sum(axis: number, options?: SumOptions): DeviceArrayOf<Sums<Type>, Reduced<Axes>, Awaits>;
  mean(axis: number): DeviceArrayOf<Means<Type>, Reduced<Axes>, Awaits>;
  min(axis: number): DeviceArrayOf<Type, Reduced<Axes>, Awaits>;
  max(axis: number): DeviceArrayOf<Type, Reduced<Axes>, Awaits>;
  argmin(axis: number): FoundIn<Type, Reduced<Axes>, Awaits>;
  argmax(axis: number): FoundIn<Type, Reduced<Axes>, Awaits>;
  cumsum(axis?: null, options?: SumOptions): DeviceArrayOf<Sums<Type>, [1], Awaits>;
  cumsum(axis: number, options?: SumOptions): DeviceArrayOf<Sums<Type>, Axes, Awaits>;

  toSorted(): DeviceArrayOf<Type, Axes, Awaits>;
  argsort(): DeviceArrayOf<'int', Axes, Awaits>;
  topk(k: number): FoundIn<Type, Axes, Awaits>;
  bincount(bins: number): DeviceArrayOf<'int', [1], Awaits>;
  filter(
    test: ((value: number) => unknown) | string | object,
  ): ReadLater<Awaits, DeviceArrayOf<Type, [1], Awaits>>;
}

type FoundIn<Type, Axes, Awaits> = Found<
  DeviceArrayOf<Type, Axes, Awaits>,
  DeviceArrayOf<'int', Axes, Awaits>
>;

export type DeviceArrayOf<Type, Axes, Awaits> = Inferred<Type, Axes, Awaits> & DeviceArray;
