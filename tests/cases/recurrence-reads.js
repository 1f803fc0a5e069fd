// What a read of `this.cells` gives, and when it is refused.
import { WIDE } from './support/api.js';
import { numbers, recurrence } from './support/recurrences.js';

const refused = (name, read, refuse, settings) => ({
  name,
  kernel: `function () { const { x, y } = this.thread; return ${read}; }`,
  output: [5, 4],
  settings,
  refuse,
});

const NEVER_EARLIER = /is always this cell or a later one/;

export default [
  recurrence(
    'a cell that is not yet reached reads as 0, even on a later call or where a wavefront has passed it',
    function (steps) {
      const { x, y } = this.thread;
      const step = (steps[y][x] & 3) - 1;
      return (1 + this.cells[y + step][x - 3] + this.cells[y][x + step] + this.cells[y - 1][x]) % 89;
    },
    { output: [37, 35], args: () => [numbers([35, 37], 4)] },
  ),
  recurrence(
    'a fractional index is truncated, towards 0',
    function () {
      const { x, y } = this.thread;
      return (this.cells[y - 0.5][x - 1.5] + this.cells[y - 1.25][x + 0.75] + x + 1) % 64;
    },
    { output: [9, 6] },
  ),
  recurrence(
    'an index that is NaN, infinite or huge reads as 0',
    function (at) {
      const { x, y } = this.thread;
      return x + 1 + this.cells[y - 1][at[x]] + 2 * this.cells[Math.min(at[x], y - 1)][0];
    },
    {
      output: [8, 4],
      args: () => [[NaN, Infinity, -Infinity, 2 ** 32, -(2 ** 32), -0.5, 1, 8]],
      variants: WIDE,
    },
  ),
  recurrence(
    'a whole vector can be passed on, and is zeros out of range',
    function () {
      const { x, y } = this.thread;
      if (x % 3 === 0) return this.cells[y - 1][x + 1];
      const [a, b, c, d] = this.cells[y][x - 1];
      return [b + 1, c + x, d + y, a + this.cells[y - 1][x].length];
    },
    { output: [10, 9], components: 4 },
  ),
  recurrence(
    'the lengths of this.cells are those of the output',
    function () {
      const { x, y, z } = this.thread;
      const sizes = 100 * this.cells.length + 10 * this.cells[z].length + this.cells[z][y].length;
      return sizes + this.cells[z][y][x - 1];
    },
    { output: [5, 3, 2] },
  ),
  recurrence(
    'a helper can be given this.cells, or a row of it',
    'function () { const { x, y } = this.thread; return (above(this.cells, x, y) + pair(this.cells[y], x) + 1) % 53; }',
    {
      output: [21, 18],
      settings: {
        functions: [
          'function above(table, x, y) { return table[y - 1][x]; }',
          'function pair(row, x) { return row[x - 1] + 2 * row[x - 2]; }',
        ],
      },
      schedule: /a wavefront/,
    },
  ),
  recurrence(
    'a cell has local arrays and loops of its own',
    function (m) {
      const { x, y } = this.thread;
      const counts = new Int32Array(40);
      for (let k = 1; k <= m[y][x]; k++) counts[(this.cells[y - 1][x - k] + k) % 40] += k;
      let sum = this.cells[y][x - 1];
      for (let i = 0; i < counts.length; i++) sum += i * counts[i];
      return sum % 61;
    },
    { output: [13, 11], args: () => [numbers([11, 13], 5)] },
  ),
  recurrence(
    'later cells read what was stored, which beyond 2^24 is rounded',
    function () {
      const { x, y } = this.thread;
      return x === 0 ? 16777200 + y : Math.max(this.cells[y][x - 1] + 1, this.cells[y - 1][x]);
    },
    { output: [30, 18] },
  ),
  recurrence(
    'NaN passes through a maximum to the cells that follow',
    function (m) {
      const { x, y } = this.thread;
      return Math.max(this.cells[y][x - 1], this.cells[y - 1][x]) + (x === 9 && y === 7 ? m[0] : m[1]);
    },
    { output: [40, 20], args: () => [[NaN, 1]], variants: WIDE },
  ),
  recurrence(
    'a grid that is one cell thick may read a clamped index',
    function () {
      const { x, y } = this.thread;
      return this.cells[Math.max(y - 1, 0)][x] + this.cells[y][x - 1] + 1;
    },
    { output: [6, 1] },
  ),
  refused(
    'a read of the cell itself is refused',
    'this.cells[y][x]',
    /'this.cells\[y\]\[x\]' is always this cell/,
  ),
  refused(
    'a read further along the row is refused',
    'this.cells[y - 1][x] + this.cells[y][x + 1]',
    NEVER_EARLIER,
  ),
  refused('a read of the row below is refused', 'this.cells[y + 1][x - 1]', NEVER_EARLIER),
  refused('this.cells cannot be written to', '(this.cells[y][x - 1] = 1)', /this\.cells/),
  refused(
    'a graphical kernel cannot read this.cells',
    'this.color(this.cells[y][x - 1], 0, 0)',
    /graphical kernel cannot read/,
    {
      graphical: true,
    },
  ),
  {
    name: 'checkBounds passes guarded reads, and throws for one out of range or not yet reached',
    async run({ gpu, settings, expect, expectError }) {
      const kernel = gpu.createKernel(
        function (odd) {
          const { x, y } = this.thread;
          if (y === 0) return x;
          const step = x === 17 && y === 18 ? odd[0] & 3 : 0;
          return this.cells[y - 1 + (step & 1)][x + (step & 2)] + 1;
        },
        { ...settings, output: [19, 20], checkBounds: true },
      );
      const lastRow = Array.from({ length: 19 }, (_, x) => x + 19);
      expect((await kernel([0]))[19], lastRow);
      expect(await expectError(async () => kernel([1]), /is not an earlier cell.*17.*18/), {
        name: /RangeError/,
      });
      await expectError(async () => kernel([2]), /(out of bounds|not an earlier cell).*17.*18/);
      expect((await kernel([0]))[19], lastRow);
    },
  },
];
