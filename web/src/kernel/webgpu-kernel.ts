import type { Backend } from '../data/canvas';
import { webGpuApi, type WebGpuDevice } from '../engine';
import type { Mode } from '../values/types';
import { backendFor } from './contexts';
import { PLAIN_FEATURES, type KernelFeatures } from './features';
import { QueuingKernel } from './queuing-kernel';

/** Runs as compute shaders. Every call gives a promise. */
export class WebGPUKernel extends QueuingKernel {
  static readonly mode: Mode = 'webgpu';
  static readonly deviceBackend: Backend = 'webgpu';

  /** Throws, and says why, if there is no WebGPU here. */
  static get features(): KernelFeatures {
    webGpuApi();
    return PLAIN_FEATURES;
  }

  static get isSupported(): boolean {
    try {
      return !!this.features;
    } catch {
      return false;
    }
  }

  static isContextMatch(context: unknown): boolean {
    return backendFor(context) === 'webgpu';
  }

  /** @internal */
  protected get opening(): Promise<unknown> | null {
    return (this.device as WebGpuDevice).opening;
  }
}
