// The package's exports. The script tag has the same ones, as properties of the global `GPU`.

export { DeviceArray } from './arrays/device-array';
export { alias } from './compat/alias';
export { utils } from './compat/utils';
export { GPU } from './gpu';
export { Input, input } from './input';
export { CPUKernel, WebAssemblyKernel } from './kernel/cpu-kernel';
export { GLKernel, HeadlessGLKernel, WebGL2Kernel, WebGLKernel } from './kernel/gl-kernel';
export { Kernel } from './kernel/kernel';
export { Texture } from './texture';

export type { DeviceArrayOptions } from './arrays/create';
export type { Extreme, Extremes } from './arrays/device-array';
export type { IntoOptions } from './arrays/into';
export type * from './compat/types';
export type { Explanation, KernelError, SavedKernel } from './engine';
export type { GPUSettings, MappedResult } from './gpu';
export type { CallableKernel } from './kernel/callable';
export type { KernelSettings } from './kernel/settings';
export type {
  CallablePipeline,
  PipelineFunction,
  PipelineResult,
  PipelineSettings,
} from './pipeline/pipeline';
export type {
  KernelFunction,
  KernelOutput,
  KernelThis,
  KernelVariable,
  Mode,
  Pixel,
  Precision,
  Tactic,
  TextureArrayOutput,
  ThreadFunction,
  ThreadFunctionResult,
  ThreadKernelVariable,
} from './types';
