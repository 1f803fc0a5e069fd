import type { Output } from '../engine';

const release = (outputs: Output[]) => outputs.forEach((output) => output.release());

/**
 * On WebGPU a call overwrites its kernel's last result at once, so that later calls see it, and may fail only
 * afterwards. This keeps what each such call overwrote, until it is known to have succeeded.
 */
export class Fallbacks {
  /** For each call in doubt, oldest first, the results of the latest call before it that has not failed. */
  readonly #calls: { overwritten: Output[] }[] = [];

  /** Takes over `overwritten`. If the latest call fails, `restore` is handed what the kernel should have again. */
  keep(
    overwritten: Output[],
    confirmed: Promise<unknown>,
    restore: (outputs: Output[]) => void,
  ): Promise<unknown> {
    const call = { overwritten };
    this.#calls.push(call);
    const settle = (hasFailed: boolean) => {
      const index = this.#calls.indexOf(call);
      if (index < 0) return;
      this.#calls.splice(index, 1);
      const next = this.#calls.at(index);
      if (hasFailed && !next) return restore(call.overwritten);
      if (hasFailed && next) [call.overwritten, next.overwritten] = [next.overwritten, call.overwritten];
      release(call.overwritten);
    };
    return confirmed.then(
      () => settle(false),
      (error) => {
        settle(true);
        throw error;
      },
    );
  }

  /** For when the kernel's last result is one that is not in doubt, or is gone. */
  clear(): void {
    for (const { overwritten } of this.#calls.splice(0)) release(overwritten);
  }
}
