// What a kernel takes, from the parameters of its function, and what its function sees of the constants.

import type { KernelVariable } from '../kernel/types';
import type { NumberArray, Untyped } from '../values/types';

type Scalar = number | boolean;

/** Any array may be a list, a texture, an image and so on, and its depth is known only when it is read. */
type KindFor<Parameter> = unknown extends Parameter
  ? Exclude<KernelVariable, void>
  : Parameter extends Scalar
    ? Scalar
    : Parameter extends undefined
      ? never
      : Exclude<KernelVariable, Scalar | void>;

type KindsFor<Parameters> = { [I in keyof Parameters]: KindFor<Parameters[I]> };

/** An argument whose type allows several kinds passes if one of them is wanted. */
type Misfits<Given extends unknown[], Wanted extends unknown[]> = {
  [I in keyof Given]: [Extract<Given[I], Wanted[I & keyof Wanted]>] extends [never]
    ? I extends keyof Wanted
      ? I
      : never
    : never;
}[number];

/** `Given` if it may be right, as a list of unknown length may, and else what the error should show. */
type Checked<Given extends unknown[], Wanted extends unknown[]> = number extends Given['length']
  ? Given
  : [Given['length'], Misfits<Given, Wanted>] extends [Wanted['length'], never]
    ? Given
    : Wanted;

export type CallWith<Parameters extends unknown[], Result> = <Given extends KernelVariable[]>(
  ...args: Checked<Given, KindsFor<Parameters>>
) => Result;

type Seen<Constant> = Constant extends number
  ? number
  : Constant extends boolean
    ? boolean
    : Constant extends NumberArray
      ? Constant
      : Constant extends readonly unknown[]
        ? { -readonly [I in keyof Constant]: Seen<Constant[I]> }
        : Untyped;

/** If the settings name no constants, `setConstants` may bring any. */
export type ConstantsIn<Settings> = Settings extends { constants: infer Given }
  ? [keyof Given] extends [never]
    ? Untyped
    : string extends keyof Given
      ? Untyped
      : { [Name in keyof Given]-?: Seen<Given[Name]> }
  : Untyped;
