// The entry point of the modules.

import * as exported from './exports';

// Bundling and minifying rename the classes, and people read their names.
for (const [name, value] of Object.entries(exported)) {
  if (typeof value === 'function') Object.defineProperty(value, 'name', { value: name });
}

/** The class, with every export as a property. It is also the global that the script tag defines. */
const GPUWithExports: typeof exported.GPU & typeof exported = Object.assign(exported.GPU, exported);
export default GPUWithExports;

export * from './exports';

export type { DeviceArrayOptions } from './arrays/create';
export type { Extreme, SumOptions } from './arrays/algorithms';
export type { Extremes } from './arrays/device-array';
export type { MapSettings } from './kernel/map';
export type { IntoOptions } from './kernel/into';
export type { Ragged, RaggedRow } from './values/ragged';
export type * from './compat/types';
export type { CellType, Explanation, KernelError, SavedKernel } from './engine';
export type { GPUSettings } from './gpu';
// A program that exports a kernel or an array must be able to name its type.
export type { DeviceArrayOf } from './inference/device-array';
export type { InferredKernel } from './inference/kernel';
export type { Castable, Later, TextureOf } from './inference/results';
export type { CallableKernel } from './kernel/callable';
export type { KernelSettings } from './kernel/settings';
export type {
  CallablePipeline,
  PipelineFunction,
  PipelineResult,
  PipelineSettings,
} from './pipeline/pipeline';
export type { KernelFunction, KernelOutput, KernelVariable, MappedResult } from './kernel/types';
export type {
  KernelThis,
  Mode,
  Pixel,
  Precision,
  Tactic,
  TextureArrayOutput,
  ThreadFunction,
  ThreadFunctionResult,
  ThreadKernelVariable,
} from './values/types';
