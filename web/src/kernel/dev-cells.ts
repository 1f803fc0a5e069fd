// Mode 'dev': `this.cells`.

import { isList } from '../values/checks';
import { indexOf } from './dev-bounds';
import type { Cell } from './dev-scope';

/** What the first cell reads before anything shows whether cells are numbers or vectors. It passes for both. */
const UNKNOWN = Object.assign([0, 0, 0, 0], { valueOf: () => 0 });

export class OwnCells {
  /** What the kernel sees. */
  readonly view: unknown;
  /** The cell in hand. */
  position = 0;
  #components: number | undefined;
  #hasGuessed = false;

  /** `cells` fills up as the kernel runs. Under `checkBounds`, `thread()` says which cell is being computed. */
  constructor(
    readonly cells: Cell[],
    size: number[],
    readonly thread: (() => string) | null,
    /** Converts a number as a store into the result does. */
    readonly stored: (value: number) => number,
  ) {
    this.view = this.#at([...size].reverse(), 0);
  }

  /** Takes the first cell's value. Gives whether that must be computed again, now that its shape is known. */
  learnShape(value: Cell): boolean {
    this.#components = isList(value) && value !== UNKNOWN ? value.length : 0;
    return this.#hasGuessed;
  }

  /** `position` is NaN out of range. */
  #at([length, ...inner]: number[], position: number): unknown {
    if (length === undefined) return this.#cellAt(position);
    return new Proxy(new Array(length), {
      has: (array, key) => indexOf(key) !== undefined || key in array,
      get: (array, key) => {
        const index = indexOf(key, length, 'this.cells', this.thread);
        if (index === undefined) return Reflect.get(array, key) as unknown;
        return this.#at(inner, index >= 0 && index < length ? position * length + index : NaN);
      },
    });
  }

  #cellAt(position: number): unknown {
    const isReached = position < this.position;
    if (!isReached && this.thread)
      throw new RangeError(`A read of this.cells is not an earlier cell in thread ${this.thread()}`);
    const cell = isReached ? this.cells[position] : undefined;
    if (isList(cell)) return Array.from(cell, this.stored);
    this.#hasGuessed ||= this.#components === undefined;
    if (this.#components === undefined) return UNKNOWN;
    return this.#components ? new Array(this.#components).fill(0) : this.stored(Number(cell ?? 0));
  }
}
