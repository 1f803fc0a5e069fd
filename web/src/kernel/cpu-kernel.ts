import { CPU_FEATURES, type KernelFeatures } from '../compat/features';
import type { Backend, Values } from '../engine';
import type { Mode } from '../types';
import { backendFor } from './contexts';
import { asHostResult, isHostResult, overwrite } from './host-result';
import { Kernel } from './kernel';
import { operandsOf } from './program';

/** Runs as WebAssembly, with SIMD. */
export class CPUKernel extends Kernel {
  static readonly mode: Mode = 'cpu';
  static readonly deviceBackend: Backend = 'cpu';
  static readonly isSupported = true;
  static readonly features: KernelFeatures = CPU_FEATURES;

  static isContextMatch(context: unknown): boolean {
    return backendFor(context) === 'cpu';
  }

  #latest: Values[] = [];

  /** @internal */
  protected get overwritesResults(): boolean {
    return !this.settings.immutable;
  }

  /** @internal A constant array is copied once, but a pipeline result may have been overwritten since. */
  protected override compute(args: unknown[]): unknown {
    const { constants, constantTypes } = this.settings;
    if (this.built && constants && Object.values(constants).some(isHostResult)) {
      this.compiled.setConstants(operandsOf(constants, constantTypes));
    }
    return super.compute(args);
  }

  /** @internal */
  protected computeValues(args: unknown[]): Values[] {
    const { compiled, size } = this;
    return this.settings.pipeline && this.overwritesResults
      ? compiled.runOverwriting(args, size)
      : compiled.run(args, size);
  }

  /** @internal */
  protected computeOutputs(args: unknown[]): Values[] {
    const outputs = this.computeValues(args);
    if (!this.settings.pipeline) return outputs;
    if (!this.overwritesResults) return outputs.map(asHostResult);
    return (this.#latest = outputs.map((values, i) => overwrite(this.#latest[i], values)));
  }
}

/** Mode 'webasm': the same backend, whose pipeline results are new arrays on every call. */
export class WebAssemblyKernel extends CPUKernel {
  static override readonly mode: Mode = 'webasm';

  /** @internal */
  protected override get overwritesResults(): boolean {
    return false;
  }
}
