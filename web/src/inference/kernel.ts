// The type of a kernel, from its function and its settings.

import type { Extreme } from '../arrays/algorithms';
import type { DeviceArray } from '../arrays/device-array';
import type { CellType } from '../engine';
import type { CallableKernel, CallableMembers } from '../kernel/callable';
import type { IntoOptions } from '../kernel/into';
import type { KernelSettings } from '../kernel/settings';
import type { KernelOutput, MappedResult } from '../kernel/types';
import type { Dimensions, KernelThis, Untyped, UpToFourDeep } from '../values/types';
import type { CallWith, ConstantsIn } from './arguments';
import type { Castable, LaterIf, Nested, ReadLater, TextureOf, TypedArrayOf } from './results';

/** The tuples make the compiler count the items of a list that is written out. */
type Size = [number] | [number, number] | [number, number, number] | Dimensions;

export type InferableSettings = Omit<KernelSettings, 'output' | 'constants'> & {
  output?: Size;
  constants?: Record<string, [] | NonNullable<unknown> | undefined> | object;
};

/** Refuses a misspelt name, which a type that is inferred would otherwise just take in. */
export type OnlyKnown<Settings> = Settings & Record<Exclude<keyof Settings, keyof KernelSettings>, never>;

export type FunctionFor<Settings> = (this: KernelThis<ConstantsIn<Settings>>, ...args: Untyped[]) => unknown;

type Setting<Settings, Name, Default> = Name extends keyof Settings
  ? Exclude<Settings[Name], undefined> | (undefined extends Settings[Name] ? Default : never)
  : Default;

type AxesOf<Size> = Size extends readonly unknown[]
  ? Size
  : Size extends { z: number }
    ? [1, 1, 1]
    : Size extends { y: number }
      ? [1, 1]
      : keyof Size extends 'x'
        ? [1]
        : number[];

type RowIn<Settings> = TypedArrayOf<
  Setting<Settings, 'cellType', Settings extends { precision: 'double' } ? 'double' : 'float'>
>;

/** A vector is one more axis. A function whose result has no type is taken to give numbers. */
type ValuesOf<Cell, Settings> = Castable<
  Nested<
    RowIn<Settings>,
    [
      ...AxesOf<Setting<Settings, 'output', number[]>>,
      ...(unknown extends Cell ? [] : [Cell] extends [object] ? [1] : []),
    ],
    UpToFourDeep<RowIn<Settings>>
  >
>;

/** If a flag is not known to be true or false, both results are possible. */
type If<Settings, Name, Then, Else> =
  Setting<Settings, Name, false> extends infer Flag ? (Flag extends true ? Then : Else) : never;

type ResultOf<Cell, Settings, Awaits> = If<
  Settings,
  'pipeline',
  Castable<TextureOf<ReadLater<Awaits, ValuesOf<If<Settings, 'graphical', number[], Cell>, Settings>>>>,
  If<Settings, 'graphical', void, If<Settings, 'flat', Castable<RowIn<Settings>>, ValuesOf<Cell, Settings>>>
>;

type CellOf<Fn> = Fn extends (...args: Untyped[]) => infer Cell ? Cell : Untyped;
type ParametersOf<Fn> = Fn extends (...args: infer Parameters) => unknown ? Parameters : Untyped[];

/** `Mapped` is the functions of a kernel map, or else undefined. */
type OutputsOf<Fn, Settings, Awaits, Mapped> = Mapped extends object
  ? {
      [Key in Exclude<keyof Mapped, Mapped extends unknown[] ? keyof [] : never> | 'result']: ResultOf<
        CellOf<Key extends keyof Mapped ? Mapped[Key] : Fn>,
        Settings,
        Awaits
      >;
    } & Record<string, KernelOutput>
  : ResultOf<CellOf<Fn>, Settings, Awaits>;

type IsAwaited<Settings, Awaits> = Awaits extends 'nothing' ? Setting<Settings, 'asyncMode', false> : true;

type Reduced<Name, Cell> = Name extends `arg${string}`
  ? Extreme
  : [Name, unknown extends Cell ? number : Cell] extends ['last', object]
    ? Float32Array
    : number;

type With<Settings, Name extends string, Value> = Omit<Settings, Name> & Record<Name, Value>;

/** The members whose types follow from the function and the settings. They come before those of any kernel. */
interface Inferred<Fn, Settings, Awaits, Mapped> {
  exec: CallWith<ParametersOf<Fn>, Promise<OutputsOf<Fn, Settings, Awaits, Mapped>>>;
  into<Target extends DeviceArray>(
    target: Target,
    options?: IntoOptions,
  ): CallWith<ParametersOf<Fn>, ReadLater<Awaits, Target>>;
  reduce<Name extends 'sum' | 'min' | 'max' | 'argmin' | 'argmax' | 'last'>(
    name: Name,
  ): CallWith<ParametersOf<Fn>, LaterIf<IsAwaited<Settings, Awaits>, Reduced<Name, CellOf<Fn>>>>;

  setOutput<Value extends Size>(
    size: Value,
  ): InferredKernel<Fn, With<Settings, 'output', Value>, Awaits, Mapped>;
  setPipeline<Value extends boolean>(
    flag: Value,
  ): InferredKernel<Fn, With<Settings, 'pipeline', Value>, Awaits, Mapped>;
  setGraphical<Value extends boolean>(
    flag: Value,
  ): InferredKernel<Fn, With<Settings, 'graphical', Value>, Awaits, Mapped>;
  setAsyncMode<Value extends boolean>(
    flag: Value,
  ): InferredKernel<Fn, With<Settings, 'asyncMode', Value>, Awaits, Mapped>;
  setFlat<Value extends boolean>(
    flag: Value,
  ): InferredKernel<Fn, With<Settings, 'flat', Value>, Awaits, Mapped>;
  setCellType<Value extends CellType>(
    type: Value,
  ): InferredKernel<Fn, With<Settings, 'cellType', Value>, Awaits, Mapped>;
  setPrecision(
    precision: 'double',
  ): InferredKernel<Fn, With<Settings, 'precision', 'double'>, Awaits, Mapped>;
}

/** What `createKernel` gives for a function. It may stand wherever a `CallableKernel` is declared. */
export type InferredKernel<Fn, Settings, Awaits, Mapped> = CallWith<
  ParametersOf<Fn>,
  Mapped extends object
    ? [IsAwaited<Settings, Awaits>] extends [true]
      ? Promise<OutputsOf<Fn, Settings, Awaits, Mapped>> & Record<string, never> & { result: never }
      : OutputsOf<Fn, Settings, Awaits, Mapped>
    : LaterIf<IsAwaited<Settings, Awaits>, OutputsOf<Fn, Settings, Awaits, Mapped>>
> &
  Inferred<Fn, Settings, Awaits, Mapped> &
  CallableMembers;

/** Settings that are declared as `KernelSettings` may be any, so nothing follows from them. */
export type KernelFor<Fn, Settings, Awaits, Mapped = undefined> = keyof KernelSettings extends keyof Settings
  ? CallableKernel<Mapped extends object ? MappedResult : KernelOutput>
  : InferredKernel<Fn, Settings, Awaits, Mapped>;
