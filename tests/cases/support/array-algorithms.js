// The algorithms of device arrays, on plain lists in row-major order.

const nanLast = (order) => (a, b) =>
  Number.isNaN(a) - Number.isNaN(b) || (a === b || Number.isNaN(a) ? 0 : order(a, b));

export const linesOf = (items, length) =>
  Array.from({ length: items.length / length }, (_, i) => items.slice(i * length, (i + 1) * length));

const ranked = (line, order) => [...line.keys()].sort((i, j) => nanLast(order)(line[i], line[j]));

export const argsort = (items, length) =>
  linesOf(items, length).flatMap((line) => ranked(line, (a, b) => a - b));

export const toSorted = (items, length) =>
  linesOf(items, length).flatMap((line) => ranked(line, (a, b) => a - b).map((i) => line[i]));

export function topk(items, length, k) {
  const lines = linesOf(items, length);
  const indices = lines.map((line) => ranked(line, (a, b) => b - a).slice(0, k));
  return { index: indices.flat(), value: indices.flatMap((some, row) => some.map((i) => lines[row][i])) };
}

export function bincount(keys, bins, weights) {
  const totals = new Array(bins).fill(0);
  keys.forEach((key, i) => (totals[key] += weights?.[i] ?? 1));
  return totals;
}

export const JOINS = { add: (a, b) => a + b, min: Math.min, max: Math.max };
