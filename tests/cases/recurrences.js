// Well-known recurrences, each with the schedule that it should get, on sizes that fill no strip or workgroup evenly.
import { ON_WEBGL } from './support/api.js';
import { editDistance, letters, numbers, recurrence } from './support/recurrences.js';

const DIAGONALS = /a wavefront, in which a row is 1 cell behind/;
const ROWS = /a row at a time/;

/** Those that can compute one cell at a time. */
const IN_PLAIN_ORDER = ['webgpu', 'cpu'];

function mirroredRowAbove() {
  const { x, y } = this.thread;
  return (this.cells[y][x - 1] + 2 * this.cells[y - 1][this.output.x - 1 - x] + x + 1) % 101;
}

function fewestCoins(coins) {
  const { x } = this.thread;
  let fewest = x === 0 ? 0 : 999;
  for (const coin of coins) if (coin <= x) fewest = Math.min(fewest, this.cells[x - coin] + 1);
  return fewest;
}

export default [
  recurrence('edit distance, over several workgroups and blocks', editDistance, {
    output: [150, 135],
    args: () => [letters(134, 1), letters(149, 2)],
    schedule: DIAGONALS,
    tile: { width: 1, rows: 16 },
  }),
  recurrence(
    'time warping within a band, with Infinity outside it',
    function (a, b) {
      const { x, y } = this.thread;
      if (x === 0 || y === 0 || Math.abs(x - y) > 12) return x + y === 0 ? 0 : Infinity;
      const [above, here] = [this.cells[y - 1], this.cells[y]];
      return Math.abs(a[y - 1] - b[x - 1]) / 4 + Math.min(above[x - 1], above[x], here[x - 1]);
    },
    { output: [43, 37], args: () => [numbers([36], 30, 1), numbers([42], 30, 2)], schedule: DIAGONALS },
  ),
  recurrence(
    'affine gaps, with three scores in each cell',
    function (a, b) {
      const { x, y } = this.thread;
      const [best, , down] = this.cells[y - 1][x];
      const left = this.cells[y][x - 1];
      const gapAcross = Math.max(left[0] - 4, left[1] - 1);
      const gapDown = Math.max(best - 4, down - 1);
      const paired = this.cells[y - 1][x - 1][0] + (a[y] === b[x] ? 5 : -3);
      return [Math.max(0, paired, gapAcross, gapDown), gapAcross, gapDown];
    },
    {
      output: [45, 70],
      args: () => [letters(70, 1), letters(45, 2)],
      components: 3,
      schedule: DIAGONALS,
      tile: { width: 1, rows: 16 },
    },
  ),
  recurrence(
    'gaps of any cost, by loops over the row and the column so far',
    function (a, b, cost) {
      const { x, y } = this.thread;
      let best = Math.max(0, this.cells[y - 1][x - 1] + (a[y] === b[x] ? 6 : -2));
      for (let k = 0; k < x; k++) best = Math.max(best, this.cells[y][k] - cost[x - k]);
      for (let k = y - 1; k >= 0; k--) best = Math.max(best, this.cells[k][x] - cost[y - k]);
      return best;
    },
    { output: [29, 35], args: () => [letters(35, 1), letters(29, 2), numbers([35], 9)], schedule: DIAGONALS },
  ),
  recurrence(
    'Viterbi, in which each state reads the whole row above',
    function (moves, emissions, seen) {
      const { x: state, y: time } = this.thread;
      let best = -Infinity;
      for (let from = 0; from < this.cells[time].length; from++)
        best = Math.max(best, this.cells[time - 1][from] - moves[from][state]);
      return best - emissions[state][seen[time]];
    },
    {
      output: [21, 70],
      args: () => [numbers([21, 21], 9), numbers([21, 4], 7, 2), letters(70, 3)],
      schedule: ROWS,
    },
  ),
  recurrence(
    'a knapsack of single items, wider than any workgroup',
    function (weights, worths) {
      const { x, y } = this.thread;
      const without = this.cells[y - 1][x];
      return weights[y] > x ? without : Math.max(without, this.cells[y - 1][x - weights[y]] + worths[y]);
    },
    {
      output: [301, 13],
      args: () => [numbers([13], 90), numbers([13], 50, 2)],
      schedule: ROWS,
      tile: { width: 16, rows: 1 },
    },
  ),
  recurrence(
    'a knapsack of unlimited items, which reads far along its own row',
    function (weights, worths) {
      const { x, y } = this.thread;
      const weight = 1 + weights[y];
      return Math.max(this.cells[y - 1][x], weight > x ? 0 : this.cells[y][x - weight] + worths[y]);
    },
    {
      output: [140, 19],
      args: () => [Uint8Array.from(numbers([19], 90)), numbers([19], 50, 2)],
      schedule: DIAGONALS,
    },
  ),
  recurrence(
    'a table of summed areas, whose reads out of range give 0',
    function (m) {
      const { x, y } = this.thread;
      return m[y][x] + this.cells[y - 1][x] + this.cells[y][x - 1] - this.cells[y - 1][x - 1];
    },
    { output: [7, 261], args: () => [numbers([261, 7], 10)], schedule: DIAGONALS },
  ),
  recurrence(
    'a filter with feedback on each of many channels',
    function (input) {
      const { x, y } = this.thread;
      return input[y][x] + Math.floor(1.5 * this.cells[y][x - 1] - 0.75 * this.cells[y][x - 2]);
    },
    {
      output: [131, 67],
      args: () => [numbers([67, 131], 40)],
      schedule: /independent rows side by side/,
      tile: { width: 1, rows: 16 },
    },
  ),
  recurrence(
    'error diffusion, which reads ahead in the row above',
    function (grey) {
      const { x, y } = this.thread;
      const error = (dx, dy) => this.cells[y + dy][x + dx][1];
      const spread = 7 * error(-1, 0) + error(-1, -1) + 5 * error(0, -1) + 3 * error(1, -1);
      const value = grey[y][x] + Math.floor(spread / 16);
      return value < 128 ? [0, value] : [255, value - 255];
    },
    {
      output: [75, 69],
      args: () => [numbers([69, 75], 256)],
      components: 2,
      schedule: /a row is 2 cells behind/,
    },
  ),
  recurrence(
    'the longest common subsequence of three sequences',
    function (a, b, c) {
      const { x, y, z } = this.thread;
      const { cells } = this;
      if (a[x] === b[y] && b[y] === c[z]) return cells[z - 1][y - 1][x - 1] + 1;
      return Math.max(cells[z - 1][y][x], cells[z][y - 1][x], cells[z][y][x - 1]);
    },
    {
      output: [23, 19, 7],
      args: () => [letters(23, 1), letters(19, 2), letters(7, 3)],
      schedule: /a wavefront.*with each plane behind the one before/,
    },
  ),
  recurrence(
    'Floyd-Warshall, with a plane for each stop on the way',
    function (lengths) {
      const { x, y, z } = this.thread;
      if (z === 0) return lengths[y][x];
      const before = this.cells[z - 1];
      return Math.min(before[y][x], before[y][z - 1] + before[z - 1][x]);
    },
    { output: [19, 19, 20], args: () => [numbers([19, 19], 99)], schedule: /a plane at a time/ },
  ),
  recurrence(
    'a batch of tables, one in each plane',
    function (m) {
      const { x, y, z } = this.thread;
      return m[z][y][x] + Math.max(this.cells[z][y - 1][x], this.cells[z][y][x - 1]);
    },
    { output: [21, 18, 3], args: () => [numbers([3, 18, 21], 9)], schedule: /in independent planes/ },
  ),
  recurrence(
    'Fibonacci numbers in a list',
    function () {
      const { x } = this.thread;
      return x < 2 ? x : (this.cells[x - 1] + this.cells[x - 2]) % 1009;
    },
    { output: [1030], schedule: /a cell at a time/ },
  ),
  recurrence(
    'a row may be as much as 16 cells behind the one above, and read from rows far up',
    function () {
      const { x, y } = this.thread;
      return (this.cells[y][x - 7] + this.cells[y - 1][x + 15] + this.cells[y - 17][x - 1] + x + y) % 97;
    },
    { output: [50, 21], schedule: /a row is 16 cells behind/ },
  ),
  recurrence('a read far ahead, beside one in the same row, takes the plain order', mirroredRowAbove, {
    output: [41, 6],
    schedule: /the plain order, since 'this.cells\[y - 1\]\[this.output.x - 1 - x\]'/,
    variants: IN_PLAIN_ORDER,
  }),
  {
    name: 'WebGL names the read that needs the plain order',
    kernel: mirroredRowAbove,
    output: [41, 6],
    refuse: /'this.cells\[y - 1\]\[this.output.x - 1 - x\]' may be too far/,
    variants: ON_WEBGL,
  },
  recurrence('making change reads a list at distances that the data choose', fewestCoins, {
    output: [90],
    args: () => [[1, 7, 23]],
    schedule: /the plain order/,
    variants: IN_PLAIN_ORDER,
  }),
  {
    name: 'WebGL refuses a list that is read at any distance',
    kernel: fewestCoins,
    output: [90],
    args: [[1, 7, 23]],
    refuse: /'this.cells\[x - coin\]' may be too far/,
    variants: ON_WEBGL,
  },
  {
    name: 'WebGL refuses more steps than it can draw in good time',
    kernel: 'function () { return this.cells[this.thread.x - 1] + 1; }',
    output: [2 ** 18 + 1],
    refuse: /takes 262145 steps/,
    variants: ON_WEBGL,
  },
];
