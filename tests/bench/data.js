// Inputs for the workloads: the same on every run.

/** `length` numbers in [0, 1). */
export function list(length, seed) {
  let state = seed;
  return Float32Array.from({ length }, () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return (state >>> 8) / 2 ** 24;
  });
}

/** Rows of `list`, each passed through `map`. */
export function matrix(rows, columns, seed, map = (value) => value) {
  const cells = list(rows * columns, seed).map(map);
  return Array.from({ length: rows }, (_, y) => cells.subarray(y * columns, (y + 1) * columns));
}

/** An n by n result, each row written by `fill(row, y)`. */
export function rowsOf(n, fill) {
  const cells = new Float32Array(n * n);
  return Array.from({ length: n }, (_, y) => {
    const row = cells.subarray(y * n, (y + 1) * n);
    fill(row, y);
    return row;
  });
}

/** A list, or rows, as one Float32Array. */
export function flatten(values) {
  if (typeof values[0] === 'number') return values;
  const width = values[0].length;
  const flat = new Float32Array(values.length * width);
  values.forEach((row, y) => flat.set(row, y * width));
  return flat;
}
