// The values that the package exports by name.

export { DeviceArray } from './arrays/device-array';
export { alias } from './compat/alias';
export { utils } from './compat/utils';
export { GPU } from './gpu';
export { Input, input } from './values/input';
export { CPUKernel, WebAssemblyKernel } from './kernel/cpu-kernel';
export { GLKernel, HeadlessGLKernel, WebGL2Kernel, WebGLKernel } from './kernel/gl-kernel';
export { Kernel } from './kernel/kernel';
export { WebGPUKernel } from './kernel/webgpu-kernel';
export { ragged } from './values/ragged';
export { Texture } from './values/texture';
export { WebGPUBufferResult } from './values/webgpu-result';
