import { PLAIN_FEATURES, type KernelFeatures } from './features';
import type { Backend } from '../data/canvas';
import type { Values } from '../data/results';
import type { Mode } from '../values/types';
import { backendFor } from './contexts';
import { asHostResult, overwrite } from '../values/host-result';
import { Kernel } from './kernel';
import { run, runOverwriting } from './ways';

/** Runs as WebAssembly, with SIMD. */
export class CPUKernel extends Kernel {
  static readonly mode: Mode = 'cpu';
  static readonly deviceBackend: Backend = 'cpu';
  static readonly isSupported = true;
  static readonly features: KernelFeatures = PLAIN_FEATURES;

  static isContextMatch(context: unknown): boolean {
    return backendFor(context) === 'cpu';
  }

  #latest: Values[] = [];

  /** @internal */
  protected get overwritesResults(): boolean {
    return !this.settings.immutable;
  }

  /** @internal */
  protected computeValues(args: unknown[]): Values[] {
    return this.send(args, this.settings.pipeline && this.overwritesResults ? runOverwriting : run);
  }

  /** @internal */
  protected compute(args: unknown[]): unknown {
    return this.settings.graphical ? this.draw(args) : this.conclude(args, this.#computeOutputs(args));
  }

  #computeOutputs(args: unknown[]): Values[] {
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
