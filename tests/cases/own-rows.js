// Long local arrays, which the CPU keeps as vectors, and the large whole numbers that it first computes as int32.
import { runInJavaScript } from '../harness/reference.js';
import { ON_GPU, WIDE } from './support/api.js';
import { times } from './support/array-model.js';
import { letters, numbers } from './support/recurrences.js';

/** Checks `kernel` against JavaScript, and that the CPU computes several cells at once. */
const widened = (name, kernel, output, args, variants) => ({
  name,
  variants,
  async run({ gpu, mode, settings, expect }) {
    const made = gpu.createKernel(kernel, { ...settings, output });
    expect(await made(...args()), runInJavaScript(kernel, args(), { output }));
    if (mode === 'cpu') expect(made.explain(...args()).tile.width >= 4, true);
  },
});

/** Small in most cells, and in some just within 2^27, just beyond it, or near the ends of int32. */
const MIXED = Int32Array.from(
  times(37, (i) =>
    i % 3 === 1
      ? [2 ** 27 - 1, 2 ** 27, -(2 ** 27), -(2 ** 27) - 1, 2 ** 29 + 1, -(2 ** 29) - 3, 2 ** 26 + 1][i % 7]
      : i - 9,
  ),
);

const ofLength = (length) => `function () {
  const row = new Int32Array(${length});
  for (let i = 1; i < row.length; i++) row[i] = (row[i - 1] + i + this.thread.x) % 1000;
  return row[row.length - 1] + row[this.thread.x];
}`;

export default [
  widened(
    'each cell aligns a query with a sequence of its own length, in a row of its own',
    function (query, sequences, lengths) {
      const { x } = this.thread;
      const row = new Int32Array(query.length + 1);
      let best = 0;
      for (let j = 0; j < lengths[x]; j++) {
        let diagonal = 0;
        for (let i = 1; i <= query.length; i++) {
          const paired = diagonal + (query[i - 1] === sequences[x][j] ? 2 : -1);
          diagonal = row[i];
          row[i] = Math.max(0, paired, diagonal - 1, row[i - 1] - 1);
          best = Math.max(best, row[i]);
        }
      }
      return best;
    },
    [37],
    // WebGL1 indexes a local array by a loop, and llvmpipe allows only so many turns.
    () => [letters(33, 1), times(37, (i) => letters(7, i + 2)), Int32Array.from(numbers([37], 8))],
  ),
  widened(
    'a store in a branch, or after a break or a return, changes only the cells that reach it',
    function (m) {
      const { x } = this.thread;
      const row = new Float32Array(50).fill(1);
      for (let i = 0; i < 50; i++) {
        if (m[x][i] === 0) continue;
        if (m[x][i] === 29) break;
        if (m[x][i] === 28 && i > 40) return -row[3];
        if (m[x][i] % 2) row[i] = m[x][i] / 2;
        else row[49 - i] += 3;
      }
      let sum = 0;
      for (let i = 0; i < 50; i++) sum += i * row[i];
      return sum;
    },
    [37],
    () => [numbers([37, 50], 30)],
  ),
  widened(
    'a sum that grows large in some cells only is exact in all',
    function (values, count) {
      const value = values[this.thread.x];
      let sum = 0;
      for (let i = 0; i < count; i++) sum += value + i;
      return [sum % 1000, sum > 0 ? 1 : 0];
    },
    [37],
    () => [MIXED, 3],
    WIDE,
  ),
  {
    name: 'a loop ends where it should when its sum passes int32 in some cells',
    kernel: function (values) {
      const step = Math.abs(values[this.thread.x]);
      let [sum, turns] = [0, 0];
      while (sum < (step > 1000 ? 2.4e9 + 12345678 : 100)) {
        sum += step + 1;
        turns++;
      }
      return turns;
    },
    output: [37],
    args: [MIXED],
    variants: WIDE,
  },
  widened(
    'a local Int32Array wraps, and starts afresh for a cell that is computed again',
    function (values) {
      const row = new Int32Array(40);
      for (let i = 1; i < 40; i++) row[i] += row[i - 1] + values[this.thread.x];
      let least = 0;
      for (let i = 0; i < 40; i++) least = Math.min(least, row[i]);
      return [row[39] % 1000, least % 1000];
    },
    [37],
    () => [MIXED],
    WIDE,
  ),
  { name: 'the CPU takes a local array of 32768', kernel: ofLength(32768), output: [9], variants: ['cpu'] },
  {
    name: 'a GPU refuses a local array of more than 4096',
    kernel: ofLength(4097),
    output: [9],
    variants: ON_GPU,
    refuse: /Local arrays are too large for/,
  },
  {
    name: 'no backend takes a local array of more than 32768',
    kernel: ofLength(32769),
    output: [9],
    refuse: /Local arrays are too large/,
  },
];
