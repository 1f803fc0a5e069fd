// The names that GPU.js's declarations give to the types, so that its TypeScript programs compile.

import type { CallableKernel } from '../kernel/callable';
import type { FunctionSource } from '../kernel/functions';
import type { KernelOutput, KernelVariable, MappedResult } from '../kernel/types';
import type { AnyFunction, ThreadFunction, ThreadKernelVariable, Untyped } from '../values/types';

export type { SavedKernel as IKernelJSON } from '../engine';
export type { GPUSettings as IGPUSettings } from '../gpu';
export type {
  FunctionSettings as IFunctionSettings,
  FunctionSettings as IGPUFunctionSettings,
  HelperFunction as IGPUFunction,
  NativeFunction as IGPUNativeFunction,
  NativeFunction as INativeFunction,
  NativeFunction as IInternalNativeFunction,
  SubKernel as ISubKernel,
} from '../kernel/functions';
export type {
  KernelSettings as IKernelSettings,
  KernelSettings as IGPUKernelSettings,
  KernelSettings as IDirectKernelSettings,
} from '../kernel/settings';
export type {
  CallablePipeline as IPipelineRunShortcut,
  Pipeline as IPipeline,
  PipelineSettings as IPipelineSettings,
} from '../pipeline/pipeline';
export type { Constants as IConstants } from '../kernel/types';
export type {
  Dimensions as OutputDimensions,
  KernelThis as IKernelFunctionThis,
  Mode as GPUMode,
  Mode as GPUInternalMode,
  TypesByName as IGPUArgumentTypes,
  TypesByName as IKernelValueTypes,
  TypesByName as ITypesList,
  VariableType as GPUVariableType,
  VariableType as GPUTextureType,
  XYZ as IKernelXYZ,
} from '../values/types';
export type { KernelFeatures as IKernelFeatures } from '../kernel/features';

export type IKernelRunShortcut = CallableKernel;
export type IKernelRunShortcutBase<Result = KernelOutput> = CallableKernel<Result>;
export type IKernelMapRunShortcut<Functions> = CallableKernel<
  MappedResult & Record<keyof Functions, Untyped>
>;
export type IMappedKernelResult = Record<string, KernelVariable>;
export type ISubKernelsResults = Record<string, KernelOutput>;
export type ISubKernelObject = Record<string, AnyFunction>;
export type ISubKernelArray = AnyFunction[];
export type IConstantsThis = Record<string, ThreadKernelVariable>;
export type IFunction = Exclude<FunctionSource, AnyFunction | string>;
export type IPipelineHandle = Untyped;
export type FunctionList = Record<string, AnyFunction>;
export type TextureDimensions = [number, number];
export type GPUFunction<Args extends unknown[] = ThreadKernelVariable[], Constants = object> =
  ThreadFunction<Args, Constants> | IFunction;
