// Kernels in which the compiler bets on what is usual. Each case also loses that bet, which must not show.
import { runInJavaScript } from '../harness/reference.js';

const CELLS = 4100; // enough for a form for each class of divisor
const list = (length) => Float32Array.from({ length }, (_, i) => (i * i * 7 + i) % 251);

/** One kernel, called with each list of arguments in turn. */
const called = (name, source, output, makeCalls, variants) => ({
  name,
  variants,
  async run({ gpu, settings, expect }) {
    const kernel = gpu.createKernel(source, { ...settings, output });
    for (const args of makeCalls()) expect(await kernel(...args), runInJavaScript(source, args, { output }));
  },
});

const WITH_INTEGERS = ['webgpu', 'webgl2', 'cpu'];

export default [
  called(
    'butterflies by divisors of every class',
    function (v, stride) {
      const { x } = this.thread;
      const other = Math.floor(x / stride) % 2 === 0 ? x + stride : x - stride;
      return (other >= 0 && other < v.length ? v[other] : -1) + (x % (2 * stride));
    },
    [CELLS],
    () => [1, 4, 3, 12, 2, 16, 65536, 7, -4, 8].map((stride) => [list(CELLS), stride]),
  ),
  called(
    'a divisor that becomes 0, or a fraction',
    function (width) {
      const rest = this.thread.x % width;
      return rest >= 0 ? rest : -1;
    },
    [CELLS],
    () => [[8], [0], [2.5], [8]],
  ),
  called(
    'a product with a power of a half, rounded',
    function () {
      const { x } = this.thread;
      return Math.floor(x * 0.125) + 100 * Math.trunc((x - 9) * 0.25) + 10000 * Math.ceil(x * 0.5);
    },
    [37],
    () => [[]],
  ),
  called(
    'a bit operator on floats that are small, fractional, huge and no numbers',
    function (a) {
      const { x } = this.thread;
      return (a[x] + 5 * a[x + 1] - a[x + 2]) & 1023;
    },
    [14],
    () => [
      [list(16)],
      [[0.5, 1.25, -3.75, 2, 0, 16777215, 16777213, 1, 0, NaN, 0, 0, Infinity, 0, 0, 1]],
      [[0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 3355445, 16777216, 0, 0]],
    ],
    WITH_INTEGERS,
  ),
  called(
    'a running product that cells stop at different turns',
    function (rates) {
      let level = 1;
      let turns = 0;
      for (; turns < 200 && level > 0.01; turns++) level *= rates[this.thread.x];
      return turns + level;
    },
    [6],
    () => [[[0.5, 1, 0.125, 0.25, 0, 1]]],
  ),
  {
    name: 'a grid that changes size keeps its tiles, until it is smaller than one',
    variants: ['cpu'],
    run({ gpu, expect }) {
      function product(a, b) {
        let sum = 0;
        for (let i = 0; i < b.length; i++) sum += a[this.thread.y][i] * b[i][this.thread.x];
        return sum;
      }
      const kernel = gpu.createKernel(product, { dynamicOutput: true, dynamicArguments: true });
      const matrix = (height, width) => Array.from({ length: height }, (_, y) => list(width + y).slice(y));
      const tiles = [
        [130, 99],
        [17, 5],
        [37, 1],
        [3, 40],
        [1, 1],
      ].map((output) => {
        const args = [matrix(output[1], 30), matrix(30, output[0])];
        expect(kernel.setOutput(output)(...args), runInJavaScript(product, args, { output }));
        return kernel.explain(...args).notes.join();
      });
      if (!/tile \d+ x [24]:/.test(tiles[0])) throw new Error(`want a tile of several rows, got ${tiles[0]}`);
    },
  },
];
