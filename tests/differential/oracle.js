// What the JavaScript engine says that each cell holds, and whether Lockstep promises that.
import { reduceInJavaScript } from '../harness/reference.js';
import { render } from './tree.js';

/** How widely a cell's value is promised. */
export const EVERYWHERE = 0;
export const BEYOND_WEBGL1 = 1;
export const NOWHERE = 2;

/** The operations that models call. Each lowers `cell.promise` if it leaves the exact domain. */
function operations(cell, promiseOfLargeWholes) {
  const demote = (promise) => (cell.promise = Math.max(cell.promise, promise));

  function exact(value, isExact) {
    if (Number.isNaN(value)) demote(BEYOND_WEBGL1);
    else if (Number.isFinite(value) && !isExact) demote(NOWHERE);
    return value;
  }
  function within(value, high) {
    if (Number.isFinite(value) && Math.abs(value) > 2 ** 24) demote(promiseOfLargeWholes);
    return exact(value, value >= -(2 ** 31) && value <= high);
  }
  /** Drivers fold `x * 0` and `x - x`, and the sign of a zero divisor is not kept. */
  function unless(isUnsure, value) {
    if (isUnsure) demote(NOWHERE);
    return value;
  }
  /** In floats, 2^24 + 1 rounds to 2^24, so WebGL1 cannot trust the bits of either. */
  function rounded(value) {
    if (Math.abs(value) === 2 ** 24) demote(BEYOND_WEBGL1);
    return value;
  }
  const add = (a, b) => unless(!Number.isFinite(a) && !Number.isFinite(b), rounded(a + b));
  const mul = (a, b) => unless((a === 0 || b === 0) && Number.isNaN(a * b), rounded(a * b));
  const div = (a, b) => unless(b === 0, a / b);
  const isSmallWhole = (value) => Number.isInteger(value) && Math.abs(value) <= 2 ** 24;

  return {
    add,
    mul,
    div,
    sub: (a, b) => add(a, -b),
    quotient: (a, b) => unless(![a, b, a / b].every(isSmallWhole), a / b),
    power: (a, b) => unless(!isSmallWhole(a ** b), a ** b),
    /** A sum or product that a bit operator wraps, which is exact as far as a double is. */
    wraps(value) {
      if (Math.abs(value) > 2 ** 24) demote(promiseOfLargeWholes);
      return exact(value, Number.isSafeInteger(value));
    },
    int32: (value) => within(value, 2 ** 31 - 1),
    whole: (value) => within(value, 2 ** 32 - 1),
    /** With few enough bits that it does not matter how a driver fuses or orders the operations. */
    float: (value) =>
      exact(value, Math.fround(value) === value && Math.abs(value) < 2 ** 24 && (value * 4096) % 1 === 0),
    at: (array, ...indices) => indices.reduce((part, index) => part?.[Math.trunc(index) + 0], array) ?? 0,
  };
}

/** A read of `this.cells`, at indices from the outermost. What it finds is promised no further than its cell. */
function cellReader(cell, cells, output, components) {
  const shape = output.toReversed();
  const zero = components > 1 ? new Array(components).fill(0) : 0;
  return (site, ...indices) => {
    const at = indices.map(Math.trunc);
    const isInside = at.every((index, axis) => index >= 0 && index < shape[axis]);
    const earlier = isInside && cells[at.reduce((position, index, axis) => position * shape[axis] + index)];
    if (!earlier) return zero;
    cell.fruitfulReads.add(site);
    cell.promise = Math.max(cell.promise, earlier.promise);
    return components > 1 ? earlier.values : earlier.values[0];
  };
}

/**
 * Returns `{ values, promise }` for each cell of `call`, x fastest. The list's `hasIdleRead` says whether some read
 * of `this.cells` never found an earlier cell. Throws if the tree is not a sound program.
 */
export function expectedCells({ body, constants, components }, { output, inputs }) {
  let reads = 0;
  const text = render(body, 'model').replaceAll('cellAt(', () => `cellAt(${reads++}, `);
  const cell = { fruitfulReads: new Set() };
  const cells = [];
  const library = {
    // A cell is a float32, so arithmetic on it is exact only up to 2^24.
    ...operations(cell, reads > 0 ? NOWHERE : BEYOND_WEBGL1),
    cellAt: cellReader(cell, cells, output, components),
  };
  const model = new Function(
    ...Object.keys(library),
    `'use strict'; return function (${Object.keys(inputs)}) { ${text} }`,
  )(...Object.values(library));

  const [width, height = 1, depth = 1] = output;
  const self = { output: { x: width, y: height, z: depth }, constants };
  const values = Object.values(inputs);
  for (let i = 0; i < width * height * depth; i++) {
    self.thread = { x: i % width, y: Math.floor(i / width) % height, z: Math.floor(i / (width * height)) };
    cell.promise = EVERYWHERE;
    const result = model.apply(self, values);
    cells.push({ values: [result].flat().map(Math.fround), promise: cell.promise });
  }
  return Object.assign(cells, { hasIdleRead: cell.fruitfulReads.size < reads });
}

/** What `kernel.reduce(fold)` must make of `cells`, or undefined if that is not promised up to `limit`. */
export function expectedTotal(fold, cells, output, limit) {
  if ((fold === 'last' ? cells.slice(-1) : cells).some(({ promise }) => promise > limit)) return undefined;
  const numbers = cells.flatMap(({ values }) => values);
  const size = numbers.reduce((sum, number) => sum + Math.abs(number), 0);
  const addsInAnyOrder = size < 2 ** 20 && numbers.every((number) => Number.isInteger(16 * number));
  if (fold === 'sum' && !addsInAnyOrder) return undefined;
  return reduceInJavaScript(fold, numbers, output, cells[0].values.length);
}
