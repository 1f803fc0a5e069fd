import { ReusedResult, type Values } from '../data/results';
import type { Output } from '../engine';
import { asHostResult } from './host-result';
import { UnreadRows, unreadRowsOf } from './unread-rows';

/** One output of a pipeline kernel on the CPU, whose calls all return one array for as long as its length stays. */
export class Overwritten {
  /** The memory that the rows are views of, once the program can see them. */
  reused = new ReusedResult();
  #values: Values | undefined;

  /** Whether the program may hold a row, so that each call must fill them. */
  get isRead(): boolean {
    return this.#values !== undefined && !unreadRowsOf(this.#values);
  }

  /** Gives the array, with the contents of `next`. */
  fill(next: Values): Values {
    const last = this.#values;
    if (last?.length !== next.length || last.constructor !== next.constructor)
      return (this.#values = asHostResult(next));
    if (Array.isArray(last)) for (let i = 0; i < last.length; i++) last[i] = (next as Values[])[i];
    else if (last !== next) last.set(next as Float32Array);
    return last;
  }

  /** The same while it is not read. It takes over `next`. */
  keep(next: Output): Values {
    const { shape } = next.layout;
    let unread = unreadRowsOf(this.#values);
    if (!unread || unread.rows.length !== shape[0] || shape.length === 1) {
      this.moveToHost();
      this.reused = new ReusedResult();
      // No getter can stand for an item of a typed array.
      if (shape.length === 1) {
        const { cells, layout } = next.download();
        next.release();
        return this.fill(this.reused.shaped(cells, layout));
      }
      unread = new UnreadRows(shape[0], this.reused);
      this.#values = asHostResult(unread.rows);
    }
    unread.overwrite(next);
    return unread.rows;
  }

  moveToHost(): void {
    unreadRowsOf(this.#values)?.moveToHost();
  }
}
