import { backendOf } from '../data/canvas';
import { CpuDevice } from './cpu-device';
import type { Device } from './device';
import { GlDevice } from './gl-device';
import type { DeviceOptions } from './types';
import { WebGpuDevice } from './webgpu-device';

/** Throws an Error that says why, if the backend cannot run here. */
export function createDevice(options: DeviceOptions): Device {
  const { backend, context } = options;
  if (context && backendOf(context) !== backend) {
    throw new Error(`The context is for '${backendOf(context)}', and cannot run '${backend}'`);
  }
  if (backend === 'webgpu') return new WebGpuDevice(options);
  return backend === 'cpu' ? new CpuDevice(options) : new GlDevice(backend, options);
}
