import { DeviceArray } from '../arrays/device-array';
import type { HostArray } from '../data/host-array';
import { classify, type Constants, type Device, hold, Storage, toOperand } from '../engine';
import { asDeclared } from '../values/declared';
import { isHostResult } from '../values/host-result';
import { snapshotOf } from '../values/snapshot';
import { Texture } from '../values/texture';
import type { TypesByName } from '../values/types';

const isPipelineResult = (value: unknown): boolean => value instanceof Texture || isHostResult(value);

/** An image that cannot be read, such as one from another origin, is an error only if the kernel uses it. */
function copyIfPossible(value: unknown, device: Device): unknown {
  try {
    return snapshotOf(value, device);
  } catch {
    return undefined;
  }
}

/**
 * A kernel's constants, as they were when this was made. Everything that runs, records, saves or exports the
 * kernel reads them here, so all agree. Only what lives on a device is read afresh: a device array, and a
 * pipeline result, which may also be swapped for another in the caller's object.
 */
export class ConstantsCopy {
  readonly #names: string[];
  readonly #getters: (() => unknown)[];
  readonly #isCopied: boolean[] = [];
  readonly #held = new Map<Device, Constants>();

  constructor(given: Record<string, unknown>, device: Device) {
    this.#names = Object.keys(given);
    this.#getters = this.#names.map((name, i) => {
      const value = given[name];
      if (isPipelineResult(value)) return () => given[name];
      const copy = value instanceof DeviceArray ? undefined : copyIfPossible(value, device);
      this.#isCopied[i] = copy !== undefined;
      const kept = copy ?? value;
      return () => kept;
    });
  }

  get values(): Record<string, unknown> {
    return Object.fromEntries(this.#names.map((name, i) => [name, this.#getters[i]()]));
  }

  /** For a call that reads no array. */
  borrowed(types: TypesByName | null): Constants {
    return { names: this.#names, operands: this.#names.map((_, i) => this.#operandOf(i, types)) };
  }

  /** For any call. The copies are given to the engine, which uploads each once. They stand until `release`. */
  heldOn(device: Device, types: TypesByName | null): Constants {
    let held = this.#held.get(device);
    if (!held) {
      const operands = this.borrowed(types).operands.map((operand, i) =>
        this.#isCopied[i] ? hold(device, classify(operand) as HostArray) : operand,
      );
      this.#held.set(device, (held = { names: this.#names, operands }));
    }
    return held;
  }

  release(): void {
    for (const { operands } of this.#held.values())
      for (const operand of operands) if (operand instanceof Storage) operand.handle.close();
    this.#held.clear();
  }

  #operandOf(i: number, types: TypesByName | null): unknown {
    const [get, type] = [this.#getters[i], types?.[this.#names[i]]];
    const value = get();
    if (this.#isCopied[i]) return asDeclared(value, type);
    return typeof value === 'number' || typeof value === 'boolean'
      ? value
      : { [toOperand]: () => asDeclared(get(), type) };
  }
}
