// One kernel for each way that the compiler tunes, on grids large enough to be tuned and of awkward sizes.
// Data are small whole numbers, so that every order of rounding gives the same result.
import { runInJavaScript } from '../harness/reference.js';
import { placeOf } from './support/api.js';

const list = (length, seed) => Array.from({ length }, (_, i) => (i * i * 7 + i * seed + seed) % 11);
const matrix = (height, width, seed) => Array.from({ length: height }, (_, y) => list(width, seed + y));

/**
 * Checks the tuned kernel and the one at width 1 against JavaScript. `notes` has, for each backend,
 * what `explain` must say of the first; that it does not say it all of the second shows that the check can fail.
 */
function tuned(name, kernel, output, makeArgs, notes) {
  return {
    name,
    variants: ['webgpu', 'webgl2', 'webgl', 'cpu'],
    async run({ gpu, mode, expect }) {
      const args = makeArgs();
      const want = runInJavaScript(kernel, args, { output });
      const wanted = notes[mode] ?? notes.webgl;
      for (const widen of [true, false]) {
        const made = gpu.createKernel(kernel, { output, widen });
        expect(await made(...args), want);
        const said = made.explain(...args).notes.join('\n');
        if (wanted.every((note) => note.test(said)) !== widen)
          throw new Error(`want ${widen ? 'all' : 'not all'} of ${wanted.join(' ')}, got:\n${said}`);
      }
    },
  };
}

const VECTOR = /tile 4 x 1:/;
const VECTORS = /tile (8|16) x/;
const ROWS = /tile \d+ x [24]:/;
// A card needs more fragments than these grids have, and WebGL1 may lack draw buffers.
const ROWS_IF_THEY_FIT = /tile 4 x ([24]:|1: .*(too few tiles|no more draw buffers))/;
const CELL_IN_A_TEXEL = /tile 1 x 1: a cell fills a texel/;
const UNROLLED = /short loops unrolled: 2/;
const BY_TEXEL = /loops unrolled by 4: 1/;
const SPLIT = /interior split from the edge/;
const MASKED = /loops masked: 1/;
const TILED = /tile (4|8|16) x/;
const TILED_IF_THEY_FILL = /tile (4|8) x|too few tiles/;
const ONE_CELL_EACH = /tile 1 x 1: (cells leave a loop at different turns|the grid is small)/;

export default [
  tuned(
    'a product whose sizes fit no tile',
    function (a, b) {
      let sum = 0;
      for (let i = 0; i < b.length; i++) sum += a[this.thread.y][i] * b[i][this.thread.x];
      return sum;
    },
    [171, 131],
    () => [matrix(131, 51, 1), matrix(51, 171, 2)],
    { cpu: [ROWS], webgl: [BY_TEXEL, ROWS_IF_THEY_FIT], webgpu: [BY_TEXEL, TILED_IF_THEY_FILL] },
  ),
  tuned(
    'a product of flat arrays, with its size as an argument',
    function (a, b, n) {
      const row = Math.floor(this.thread.x / n);
      let sum = 0;
      for (let k = 0; k < n; k++) sum += a[row * n + k] * b[k * n + (this.thread.x % n)];
      return sum;
    },
    [68 * 68],
    () => [list(68 * 68, 1), list(68 * 68, 2), 68],
    {
      cpu: [VECTOR, /memory loads: 2\b/],
      webgl: [BY_TEXEL, VECTOR, /texel fetches: 5\b/],
      webgpu: [BY_TEXEL],
    },
  ),
  tuned(
    'distances between the rows of two matrices',
    function (p, q) {
      let sum = 0;
      for (let d = 1; d < 23; d++) sum += Math.abs(p[this.thread.y][d] - q[this.thread.x][d]);
      return sum;
    },
    [250, 233],
    () => [matrix(233, 23, 1), matrix(250, 23, 5)],
    { cpu: [BY_TEXEL], webgl: [BY_TEXEL, ROWS_IF_THEY_FIT], webgpu: [BY_TEXEL, TILED_IF_THEY_FILL] },
  ),
  tuned(
    'a filter that is clamped at the edge',
    function (image, weights) {
      let sum = 0;
      for (let j = -1; j <= 1; j++) {
        for (let i = -2; i <= 2; i++) {
          const y = Math.min(Math.max(this.thread.y + j, 0), this.output.y - 1);
          sum +=
            image[y][Math.min(Math.max(this.thread.x + i, 0), this.output.x - 1)] * weights[j + 1][i + 2];
        }
      }
      return sum;
    },
    [301, 203],
    () => [matrix(203, 301, 3), matrix(3, 5, 4)],
    {
      cpu: [UNROLLED, SPLIT, VECTORS],
      webgl: [UNROLLED, SPLIT, /vectors read from uniforms/],
      webgpu: [UNROLLED, SPLIT, TILED],
    },
  ),
  tuned(
    'a stencil that wraps around',
    function (cells) {
      const { x: width, y: height } = this.output;
      let alive = 0;
      for (let y = this.thread.y - 1; y <= this.thread.y + 1; y++) {
        for (let x = this.thread.x - 1; x <= this.thread.x + 1; x++)
          alive += cells[(y + height) % height][(x + width) % width];
      }
      return alive;
    },
    [322, 257],
    () => [matrix(257, 322, 6)],
    {
      cpu: [UNROLLED, SPLIT, ROWS],
      webgl: [UNROLLED, SPLIT, ROWS_IF_THEY_FIT],
      webgpu: [UNROLLED, SPLIT, TILED],
    },
  ),
  tuned(
    'a stencil through the planes of a cube',
    function (u) {
      const { x, y, z } = this.thread;
      if (x === 0 || y === 0 || z === 0 || x === 96 || y === 66 || z === 40) return u[z][y][x];
      return (
        u[z][y][x - 1] + u[z][y][x + 1] + u[z][y - 1][x] + u[z][y + 1][x] + u[z - 1][y][x] + u[z + 1][y][x]
      );
    },
    [97, 67, 41],
    () => [Array.from({ length: 41 }, (_, z) => matrix(67, 97, z))],
    { cpu: [SPLIT, ROWS], webgl: [SPLIT, VECTOR], webgpu: [SPLIT, TILED] },
  ),
  tuned(
    'a window whose offset is an argument, so that its place in a texel is unknown',
    function (a, offset) {
      let sum = 0;
      for (let i = 0; i < offset; i++) sum += a[this.thread.x + offset + i] - a[40020 - this.thread.x - i];
      return sum;
    },
    [40001],
    () => [list(40021, 2), 7],
    { cpu: [VECTORS], webgl: [BY_TEXEL, VECTOR], webgpu: [BY_TEXEL] },
  ),
  tuned(
    'a loop that ends only for cells inside the grid',
    function (a) {
      let steps = 0;
      for (let k = this.thread.x; k !== this.output.x; k++) {
        if (a[k] === this.thread.y) continue;
        if (steps > 20 + this.thread.y) return -k;
        steps++;
      }
      return steps;
    },
    [45, 23],
    () => [list(45, 3)],
    { cpu: [MASKED], webgl: [MASKED], webgpu: [ONE_CELL_EACH] },
  ),
  tuned(
    'a triangle of loops that start at the thread index',
    function (a) {
      let sum = 0;
      for (let i = this.thread.x; i < 70; i++) {
        for (let j = this.thread.x; j <= i; j++) sum += a[j];
      }
      return sum;
    },
    [61],
    () => [list(70, 3)],
    { cpu: [MASKED], webgl: [MASKED], webgpu: [ONE_CELL_EACH] },
  ),
  tuned(
    'counts and sums that stop where each cell leaves, or at a limit that all share',
    function (a, limit) {
      let turns = 0;
      let sum = this.thread.y / 2;
      let doubled = 1;
      let value = a[this.thread.x];
      while (turns < limit && !(value > 40 + this.thread.y)) {
        value += a[turns];
        if (value === 17 || limit === 0) break;
        sum += value / 4;
        doubled += doubled;
        turns++;
      }
      return [turns, sum, doubled];
    },
    [45, 11],
    () => [list(45, 3), 9],
    { cpu: [MASKED], webgl: [CELL_IN_A_TEXEL], webgpu: [ONE_CELL_EACH] },
  ),
  tuned(
    'a count of turns on a grid with wide tiles',
    function (a) {
      let turns = 0;
      for (let left = a[this.thread.x] * this.thread.y; turns < 30 && left > 0; left -= 41) turns++;
      return turns;
    },
    [301, 203],
    () => [list(301, 3)],
    {
      cpu: [MASKED, VECTORS],
      webgl: [MASKED, /tile 4 x 1: cells leave a loop at different turns/],
      webgpu: [ONE_CELL_EACH],
    },
  ),
  tuned(
    'a stencil that keeps its border',
    function (u) {
      const { x, y } = this.thread;
      if (x === 0 || y === 0 || x === 602 || y === 400) return u[y][x];
      return u[y][x - 1] + 2 * u[y][x + 1] + 3 * u[y - 1][x] + 4 * u[y + 1][x];
    },
    [603, 401],
    () => [matrix(401, 603, 1)],
    {
      cpu: [SPLIT, ROWS],
      webgl: [/branches made selects/, VECTOR],
      webgpu: [/branches made selects/, TILED],
    },
  ),
  {
    name: 'rows of a power of two read alike from the host, a texture, a constant and an export',
    async run({ gpu, GPU, settings, expect }) {
      const cube = [matrix(40, 256, 1), matrix(40, 256, 2)];
      const output = [256, 40, 2];
      const constants = { cube };
      function turn(c) {
        const { x, y, z } = this.thread;
        return c[1 - z][39 - y][255 - x] + 16 * this.constants.cube[z][y][x];
      }
      const want = runInJavaScript(turn, [cube], { output, constants });
      const copy = 'function (c) { return c[this.thread.z][this.thread.y][this.thread.x]; }';
      const texture = await gpu.createKernel(copy, { ...settings, output, pipeline: true })(cube);
      for (const dynamicArguments of [false, true]) {
        const kernel = gpu.createKernel(turn, {
          ...settings,
          output,
          constants,
          dynamicArguments,
          verify: true,
        });
        for (const given of [cube, texture, GPU.input(cube.flat(2), output)])
          expect(await kernel(given), want);
        const exported = new Function(`return ${kernel.toString(cube)}`)();
        expect(await exported({ ...placeOf(kernel), constants })(cube), want);
      }
    },
  },
  tuned(
    'vectors returned from a ragged grid',
    function (m) {
      const { x, y } = this.thread;
      return [m[y][x], x - y, m[y][8 - x]];
    },
    [9, 5],
    () => [matrix(5, 9, 1)],
    { cpu: [VECTOR], webgl: [CELL_IN_A_TEXEL], webgpu: [/tile 1 x 1: the grid is small/] },
  ),
  {
    name: 'explain names the line of a slow path, and says nothing once it is mended',
    variants: ['webgl2', 'cpu'],
    draws: false,
    run({ gpu, expect }) {
      const slowNotes = (body, ...args) => {
        const source = `function (a) { let s = 0;\nfor (let i = 0; i < 60; i++)\n${body}\nreturn s; }`;
        const { notes } = gpu.createKernel(source, { output: [64] }).explain(...args);
        return notes.filter((note) => note.startsWith('slow: '));
      };
      const [floats, ints, rows] = [list(64, 1), Int32Array.from(list(64, 1)), matrix(64, 64, 1)];
      expect(slowNotes('s += a[i] % 7;', floats), [/remainder.*kernel:3:6[^]*hint: pass whole/]);
      expect(slowNotes('s += a[i] % 7;', ints), []);
      expect(slowNotes('s += a[this.thread.x][i];', rows), [/read far apart.*kernel:3:6/]);
      expect(slowNotes('s += a[i][this.thread.x];', rows), []);
      expect(slowNotes('s += Math.sin(i * this.thread.x);', floats), [/Math function in a loop.*kernel:3:6/]);
      expect(slowNotes('if (++s > a[this.thread.x]) break;', floats), [/different turns/]);
    },
  },
];
