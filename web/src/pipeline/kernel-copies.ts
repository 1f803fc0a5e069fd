import type { EngineKernel, KernelOptions } from '../engine';
import type { Kernel } from '../kernel/kernel';

/**
 * Each kernel as it was when a pipeline last recorded it, where its later setters do not reach. The plans of one
 * pipeline share these, and so their compiled code and their random numbers. A graph keeps the copies that it calls.
 */
export class KernelCopies {
  readonly #latest = new Map<Kernel, { revision: number; byCellType: Record<string, EngineKernel> }>();

  of(kernel: Kernel, options: KernelOptions | undefined): EngineKernel {
    let copies = this.#latest.get(kernel);
    if (copies?.revision !== kernel.revision) {
      this.#drop(kernel);
      this.#latest.set(kernel, (copies = { revision: kernel.revision, byCellType: {} }));
    }
    return (copies.byCellType[String(options?.cellType)] ??= kernel.compile(options));
  }

  clear(): void {
    for (const kernel of this.#latest.keys()) this.#drop(kernel);
  }

  #drop(kernel: Kernel): void {
    for (const copy of Object.values(this.#latest.get(kernel)?.byCellType ?? {})) copy.destroy();
    this.#latest.delete(kernel);
  }
}
