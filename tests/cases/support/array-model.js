// Device arrays in plain JavaScript. A model lists the cells that it sees, so it shares no stride arithmetic with them.

import { CELLS } from '../../harness/reference.js';

export const times = (length, at) => Array.from({ length }, (_, i) => at(i));

/** `at(...coordinates)` for every cell, nested. */
export const nested = ([length, ...inner], at, ...outer) =>
  times(length, (i) => (inner.length > 0 ? nested(inner, at, ...outer, i) : at(...outer, i)));

export function randomFrom(seed) {
  let state = seed;
  const below = (n) => Math.floor(((state = (Math.imul(state, 1664525) + 1013904223) >>> 0) / 2 ** 32) * n);
  return { below, pick: (items) => items[below(items.length)] };
}

export class Model {
  /** `slotOf(...coordinates)` is an index in `cells`. */
  constructor(cells, shape, slotOf) {
    Object.assign(this, { cells, shape, slotOf });
  }

  static zeros(type, shape) {
    const cells = new CELLS[type](shape.reduce((count, n) => count * n));
    return new Model(cells, shape, (...at) => at.reduce((slot, i, axis) => slot * shape[axis] + i));
  }

  get = (...at) => this.cells[this.slotOf(...at)];
  set = (at, value) => (this.cells[this.slotOf(...at)] = value);
  toArray = () => nested(this.shape, this.get);

  row(i) {
    return new Model(this.cells, this.shape.slice(1), (...at) => this.slotOf(i, ...at));
  }

  transpose() {
    return new Model(this.cells, this.shape.toReversed(), (...at) => this.slotOf(...at.reverse()));
  }

  slice(cuts) {
    const shape = cuts.map(([start, stop, step]) => Math.ceil((stop - start) / step));
    return new Model(this.cells, shape, (...at) =>
      this.slotOf(...at.map((i, axis) => cuts[axis][0] + i * cuts[axis][2])),
    );
  }

  /** `reduce(line)` for each line along `axis`. */
  along(axis, reduce) {
    const at = (...others) =>
      reduce(times(this.shape[axis], (i) => this.get(...others.toSpliced(axis, 0, i))));
    return this.shape.length > 1 ? nested(this.shape.toSpliced(axis, 1), at) : [at()];
  }

  cumsum(axis) {
    const sums = new Model(this.cells.slice(), this.shape, this.slotOf);
    return nested(this.shape, (...at) => {
      if (at[axis] > 0) sums.set(at, sums.get(...at) + sums.get(...at.with(axis, at[axis] - 1)));
      return sums.get(...at);
    });
  }
}
