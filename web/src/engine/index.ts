// The engine: the native compiler and runtime behind a few typed objects. The module loads on first use.

export { arraySource, zeroedStorage } from './array-source';
export type { ArrayStorage, Reduction } from './array-storage';
export { gather } from './cells';
export { backendOf } from './canvas';
export { createDevice } from './device';
export { copyFlipped, isImage } from './images';
export { BufferView, FlatArray, toOperand } from './operand';
export { openKernel, parameterNames, saveKernel } from './source';
export { StartFailure } from './start-failure';
export type * from './types';
export * from './views';
