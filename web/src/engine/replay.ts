// A small call on the CPU is mostly overhead, so one is recorded, and calls like it repeat its steps
// without entering the module. The module decides which calls are like it: see native/runtime/repeat.h.

import type { Operand } from './classify';
import { HostArray } from './host-array';
import type { Layout, Size } from './types';

/** Filled in by native/cpu/library.js while `host.recording` is set. */
export interface Recording {
  /** The transfers and runs, in order. */
  steps: (() => void)[];
  /** The kernel's parameters. */
  words: number[];
  /** The values that were uploaded. */
  uploads: number[];
  /** Declares that the call left the memory as it found it. */
  keep?: () => Memory;
}

interface Memory {
  /** False once anything else may have been put where the steps write. */
  isUnchanged(): boolean;
  setParameters(words: Int32Array): void;
}

/** `ScalarSlot` in native/runtime/repeat.h. */
export type ScalarSlot = [min: number, max: number, step: number, floatWord: number, intWord: number];

const FRACTIONS = 0;
const ANY_NUMBER = -1;

function admits(slot: ScalarSlot, value: number): boolean {
  const step = slot[2];
  if (step === FRACTIONS) return !Number.isInteger(value);
  return step === ANY_NUMBER || (value >= slot[0] && value <= slot[1] && value % step === 0);
}

function same(a: ArrayLike<unknown>, b: ArrayLike<unknown>): boolean {
  for (let i = 0; i < a.length; i++) if (a[i] !== b[i]) return false;
  return a.length === b.length;
}

export class Replay {
  private readonly ints: Int32Array;
  private readonly floats: Float32Array;
  /** For each argument, its array's element type and shape, or the type of its scalar. */
  private readonly kinds: (string | { element: number; shape: readonly number[] })[];

  constructor(
    private readonly recording: Recording,
    private readonly memory: Memory,
    operands: Operand[],
    private readonly slots: ScalarSlot[],
    private readonly size: Size,
    readonly layouts: Layout[],
  ) {
    this.ints = Int32Array.from(recording.words);
    this.floats = new Float32Array(this.ints.buffer);
    this.kinds = operands.map((operand) =>
      operand instanceof HostArray ? { element: operand.element, shape: operand.shape } : typeof operand,
    );
  }

  fits(operands: Operand[], size: Size): boolean {
    const { kinds, slots } = this;
    if (operands.length !== kinds.length || !same(size, this.size)) return false;
    for (let i = 0; i < kinds.length; i++) {
      const operand = operands[i];
      const kind = kinds[i];
      const fits =
        typeof kind === 'string'
          ? typeof operand === kind && admits(slots[i], Number(operand))
          : operand instanceof HostArray &&
            operand.element === kind.element &&
            same(operand.shape, kind.shape);
      if (!fits) return false;
    }
    return this.memory.isUnchanged();
  }

  /** Within `enter`, whose values are `operands`. They gain the results. */
  run(operands: Operand[]): void {
    for (let i = 0; i < this.slots.length; i++) {
      const slot = this.slots[i];
      if (slot[3] >= 0) this.floats[slot[3]] = operands[i] as number;
      if (slot[4] >= 0) this.ints[slot[4]] = operands[i] as number;
    }
    this.memory.setParameters(this.ints);
    const { steps } = this.recording;
    for (let i = 0; i < steps.length; i++) steps[i]();
  }
}
