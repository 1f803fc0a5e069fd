// A nested pipeline result on the CPU that nobody has looked into. It is a true array, but its items are getters,
// and its values stay where the kernels run. The first touch of any item makes it plain rows, for good: from then
// on the program may hold a row, or change one.

import type { ReusedResult, Values } from '../data/results';
import { HostCopy, type Output, toOperand } from '../engine';

/** A program that drops its kernels without a pause gives the garbage collector no chance to free theirs. */
const MOST_RESIDENT_ELEMENTS = 1 << 26;

const unread = new WeakMap<object, UnreadRows>();

/** Oldest first. */
const resident = new Map<WeakRef<UnreadRows>, number>();
let residentElements = 0;

export const unreadRowsOf = (value: unknown): UnreadRows | undefined =>
  Array.isArray(value) ? unread.get(value) : undefined;

/** `value`, or a copy of it if it is unread. */
export const withoutReading = (value: unknown): unknown => unreadRowsOf(value)?.toArray() ?? value;

export class UnreadRows {
  readonly rows: Values[] = [];
  readonly #reference = new WeakRef(this);
  #output: Output | undefined;
  #copy: HostCopy | undefined;

  constructor(
    length: number,
    readonly reused: ReusedResult,
  ) {
    const { rows } = this;
    const plain = () => this.#makePlain();
    for (let i = 0; i < length; i++) {
      Object.defineProperty(rows, i, {
        get: () => plain()[i],
        set: (row: Values) => (plain()[i] = row),
        enumerable: true,
        configurable: true,
      });
    }
    unread.set(rows, this);
  }

  /** Takes over `output`, in place of its values. */
  overwrite(output: Output): void {
    this.#release();
    this.#output = output;
    resident.set(this.#reference, output.layout.length);
    residentElements += output.layout.length;
    for (const [reference] of resident) {
      if (residentElements <= MOST_RESIDENT_ELEMENTS || reference === this.#reference) break;
      reference.deref()?.moveToHost();
      UnreadRows.#forget(reference);
    }
  }

  /** Frees its part of the kernels' memory. */
  moveToHost(): void {
    const copy = this.#output?.download() ?? this.#copy;
    this.#release();
    this.#copy = copy;
  }

  /** A copy, which leaves this unread. */
  toArray(): Values {
    const copy = this.#copy as HostCopy;
    return (this.#output?.download() ?? new HostCopy(copy.cells.slice(), copy.layout)).toArray();
  }

  [toOperand](): unknown {
    return this.#output ?? this.#copy;
  }

  static #forget(reference: WeakRef<UnreadRows>): void {
    residentElements -= resident.get(reference) ?? 0;
    resident.delete(reference);
  }

  #release(): void {
    this.#output?.release();
    this.#output = this.#copy = undefined;
    UnreadRows.#forget(this.#reference);
  }

  #makePlain(): Values[] {
    const { rows } = this;
    const { cells, layout } = this.#output?.download() ?? (this.#copy as HostCopy);
    const values = this.reused.shaped(cells, layout) as Values[];
    unread.delete(rows);
    this.#release();
    // Emptied, it becomes an array that is quick to index again.
    rows.length = 0;
    for (const row of values) rows.push(row);
    return rows;
  }
}
