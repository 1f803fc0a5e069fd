// The engine: the native compiler and runtime behind a few typed objects. The module loads on first use.

export * from './array-operations';
export * from './array-storage';
export { AwaitedCalls } from './awaited-calls';
export { createDevice } from './create-device';
export { Device } from './device';
export { Graph } from './graph';
export { EngineKernel, type Placing } from './kernel';
export { classify, classifyFor, GraphValue, type Operand, Storage, StorageView, toOperand } from './operands';
export { loadPackage } from './optional-package';
export { glslFunctions, openKernel, parameterNames, saveKernel } from './source';
export { StartFailure } from './start-failure';
export { download, gpuBufferOf, hold, HostCopy, Output } from './storage';
export { threads } from './threads/threads';
export type * from './types';
export * from './views';
export type { WebGpuDevice } from './webgpu-device';
export { isWebGpuAvailable, ownSource, webGpuApi, webGpuSourceOf } from './webgpu-source';
