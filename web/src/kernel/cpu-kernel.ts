import { PLAIN_FEATURES, type KernelFeatures } from './features';
import type { Values } from '../data/results';
import type { Mode } from '../values/types';
import { backendFor } from './contexts';
import { asHostResult } from '../values/host-result';
import { Overwritten } from '../values/overwritten';
import { Kernel } from './kernel';
import { run, runResident } from './ways';

/** Runs as WebAssembly, with SIMD. */
export class CPUKernel extends Kernel {
  static readonly mode: Mode = 'cpu';
  static readonly deviceBackend = 'cpu';
  static readonly isSupported = true;
  static readonly features: KernelFeatures = PLAIN_FEATURES;

  static isContextMatch(context: unknown): boolean {
    return backendFor(context) === 'cpu';
  }

  readonly #latest: Overwritten[] = [];
  /** The results of the last call, if no call overwrites them. */
  #newest: Overwritten[] = [];
  /** Whether the last result had lists of rows, as a grid of vectors has. Making those costs more than most kernels. */
  #hasManyRows = false;

  /** @internal */
  override noteUnlisted(): void {
    for (const result of [...this.#latest, ...this.#newest]) result.moveToHost();
  }

  /** @internal */
  protected get overwritesResults(): boolean {
    return !this.settings.immutable;
  }

  /** @internal */
  protected computeValues(args: unknown[]): Values[] {
    return this.send(args, run);
  }

  /** @internal */
  protected compute(args: unknown[]): unknown {
    return this.settings.graphical ? this.draw(args) : this.conclude(args, this.#computeOutputs(args));
  }

  /** @internal What later calls can see, a picture or a result that is overwritten, must be there at once. */
  protected override computeAsync(args: unknown[]): unknown {
    const { graphical, pipeline } = this.settings;
    if (graphical || this.backend === 'dev' || (pipeline && this.overwritesResults))
      return this.compute(args);
    return this.computeLater(args, pipeline ? asHostResult : undefined);
  }

  #computeOutputs(args: unknown[]): Values[] {
    if (!this.settings.pipeline) return this.computeValues(args);
    if (!this.overwritesResults) return this.#computeNewResults(args);
    const latest = this.#latest;
    while (latest.length <= (this.settings.subKernels?.length ?? 0)) latest.push(new Overwritten());
    if (this.backend === 'dev') return this.computeValues(args).map((values, i) => latest[i].fill(values));
    if (!latest.some(({ isRead }) => isRead))
      return this.send(args, runResident).map((output, i) => latest[i].keep(output));
    const reused = latest.map((result) => result.reused);
    const outputs = this.send(args, (kernel, call) => kernel.runOverwriting(call, reused));
    return outputs.map((values, i) => latest[i].fill(values));
  }

  #computeNewResults(args: unknown[]): Values[] {
    if (!this.#hasManyRows) {
      const outputs = this.computeValues(args);
      this.#hasManyRows = this.backend !== 'dev' && outputs.some((values) => Array.isArray(values[0]));
      return outputs.map(asHostResult);
    }
    const outputs = this.send(args, runResident);
    // Only now, since they are often this call's arguments.
    this.noteUnlisted();
    this.#newest = outputs.map(() => new Overwritten());
    return outputs.map((output, i) => this.#newest[i].keep(output));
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
