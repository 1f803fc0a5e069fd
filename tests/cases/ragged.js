// `GPU.ragged`: rows that differ in length.
import { WIDE } from './support/api.js';
import { times } from './support/array-model.js';
import { letters } from './support/recurrences.js';

/** Shows the number of rows, a row's length and each of its items. */
function digest(rows) {
  const row = rows[this.thread.x];
  let sum = 0;
  for (let i = 0; i < row.length; i++) sum += (i + 1) * row[i];
  return [rows.length, row.length, sum];
}

const itemsOf = (row) => (typeof row === 'string' ? times(row.length, (i) => row.charCodeAt(i)) : row);

/** A row beyond the last is empty. */
const digestsOf = (rows, count) =>
  times(count, (x) => {
    const items = [...itemsOf(rows[x] ?? [])];
    return [rows.length, items.length, items.reduce((sum, item, i) => sum + (i + 1) * item, 0)];
  });

const ROWS = [[1, 2.5, -3], [], [4], [5, 6, 7, 8, 9], []];

export default [
  {
    name: 'ragged rows pass checkBounds and verify',
    async run({ gpu, GPU, settings, expect }) {
      const kernel = gpu.createKernel(digest, { ...settings, output: [5], checkBounds: true, verify: true });
      expect(await kernel(GPU.ragged(ROWS)), digestsOf(ROWS, 5));
    },
  },
  {
    name: 'one kernel takes plain rows, strings, typed rows, empty rows and no rows',
    async run({ gpu, GPU, settings, expect }) {
      const kernel = gpu.createKernel(digest, { ...settings, output: [6] });
      const kinds = [
        ROWS,
        ['GATTACA', '', 'é😀'],
        [Int8Array.of(-5, 7), 'ab', Float32Array.of(0.5)],
        [[], []],
        [],
      ];
      for (const rows of kinds) expect(await kernel(GPU.ragged(rows)), digestsOf(rows, 6));
    },
  },
  {
    name: 'a read past the end of a ragged row gives 0, not the next row, and throws under checkBounds',
    async run({ gpu, GPU, settings, expect, expectError }) {
      const source = 'function (rows, at) { return rows[at[this.thread.x][0]][at[this.thread.x][1]]; }';
      const kernel = gpu.createKernel(source, { ...settings, output: [6] });
      const at = [
        [0, 3],
        [2, -1],
        [1, 0],
        [5, 0],
        [-1, 0],
        [3.5, 1.5],
      ];
      expect(await kernel(GPU.ragged(ROWS), at), [0, 0, 0, 0, 0, 6]);
      const checked = gpu.createKernel(source, { ...settings, output: [1], checkBounds: true });
      await expectError(async () => checked(GPU.ragged(ROWS), [[0, 3]]), /Index 3 is out of bounds/);
      await expectError(async () => checked(GPU.ragged(ROWS), [[7, 0]]), /Index 7 is out of bounds/);
    },
  },
  {
    name: 'typed ragged rows keep all 32 bits',
    variants: WIDE,
    async run({ gpu, GPU, expect }) {
      const kernel = gpu.createKernel('function (rows) { return rows[this.thread.x][0] % 1000; }', {
        output: [2],
      });
      expect(await kernel(GPU.ragged([Int32Array.of(-2147483647, 0), Uint8Array.of(7)])), [-647, 7]);
      expect(await kernel(GPU.ragged([Uint32Array.of(4294967295), Uint32Array.of(16777217, 0)])), [295, 217]);
    },
  },
  {
    name: 'ragged rows are copied, and serve as a constant, in toJSON and in a recorded pipeline',
    async run({ gpu, GPU, settings, expect }) {
      const given = [[1, 2], [3], []];
      const rows = GPU.ragged(given);
      given[0][0] = 100;
      const kernel = gpu.createKernel(
        function (more) {
          let sum = 0;
          for (const item of this.constants.rows[this.thread.x]) sum += item;
          return sum + 10 * more[this.thread.x].length;
        },
        { ...settings, output: [3], constants: { rows } },
      );
      const [words, want] = [GPU.ragged(['a', '', 'abc']), [13, 3, 30]];
      expect(await kernel(words), want);
      expect(await gpu.createKernel(JSON.parse(JSON.stringify(kernel)))(words), want);
      const recorded = gpu.createPipeline((more) => kernel(more));
      expect([await recorded(words), await recorded(rows)], [want, [23, 13, 0]]);
    },
  },
  {
    name: 'a recurrence runs along each ragged row',
    async run({ gpu, GPU, settings, expect }) {
      const rows = times(19, (i) => letters((i * 7) % 23, i));
      const running =
        'function (rows) { const { x, y } = this.thread; return this.cells[y][x - 1] + rows[y][x]; }';
      const sums = await gpu.createKernel(running, { ...settings, output: [23, 19] })(GPU.ragged(rows));
      expect(
        sums,
        rows.map((row) => times(23, (x) => row.slice(0, x + 1).reduce((sum, item) => sum + item, 0))),
      );
    },
  },
  {
    name: 'ragged rows are refused by name where they cannot go, and asked for where they are missing',
    draws: false,
    async run({ gpu, GPU, settings, expectError }) {
      const kernel = gpu.createKernel(digest, { ...settings, output: [2] });
      await expectError(async () => kernel([[1, 2], [3]]), /GPU\.ragged/);
      expectError(() => kernel.toString(GPU.ragged(ROWS)), /ragged rows/);
      expectError(() => gpu.deviceArrayFrom(GPU.ragged(ROWS)), /ragged rows/);
      expectError(() => GPU.ragged('text'), /must be an array/);
      expectError(() => GPU.ragged([[1], 2]), /Row 1/);
      expectError(() => GPU.ragged([[1], [2, 'x']]), /\[1\]\[1\]/);
    },
  },
];
