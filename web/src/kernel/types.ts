// The types of what a kernel takes and gives.

import type { DeviceArray } from '../arrays/device-array';
import type { Input } from '../values/input';
import type { Ragged } from '../values/ragged';
import type { Texture } from '../values/texture';
import type {
  KernelThis,
  NumberArray,
  TextureArrayOutput,
  ThreadFunctionResult,
  ThreadKernelVariable,
  UpToFourDeep,
} from '../values/types';

export type KernelFunction<Args extends unknown[] = ThreadKernelVariable[], Constants = object> = (
  this: KernelThis<Constants>,
  ...args: Args
) => KernelOutput | ThreadFunctionResult;

export type KernelOutput = void | number | TextureArrayOutput | Texture;

/** What a kernel map returns: the kernel's own output as `result`, and one for each of its functions. */
export type MappedResult = { result: KernelOutput } & Record<string, KernelOutput>;

/** An argument or a constant. */
export type KernelVariable =
  | boolean
  | KernelOutput
  | UpToFourDeep<NumberArray>
  | Input
  | Ragged
  | DeviceArray
  | TexImageSource
  | TexImageSource[];

export type Constants = Record<string, KernelVariable>;

/** Runs a kernel, and returns what its cells come to. Where a call gives a promise, so does this. */
export type Reducer<Result> = (...args: KernelVariable[]) => Result;

/** Runs a kernel, and returns the device array that it wrote into. On WebGPU, a promise of it. */
export type Writer = (...args: KernelVariable[]) => DeviceArray;
