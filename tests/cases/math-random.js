// Math.random is even and independent from cell to cell, from draw to draw and from call to call.
const SIDE = 128;
const BINS = 16;

function twoDraws() {
  return [Math.random(), Math.random()];
}

/** The chi-square of `pairs` on a square of bins, over its degrees of freedom: 1 ± 0.09 for chance. */
function unevenness(pairs) {
  const counts = new Array(BINS * BINS).fill(0);
  for (const [u, v] of pairs) counts[Math.floor(u * BINS) * BINS + Math.floor(v * BINS)]++;
  const expected = pairs.length / counts.length;
  return counts.reduce((sum, count) => sum + (count - expected) ** 2 / expected, 0) / (counts.length - 1);
}

export default [
  {
    name: 'Math.random is unrelated between neighbours, draws and calls',
    async run({ gpu, settings, expect }) {
      const kernel = gpu.createKernel(twoDraws, { ...settings, output: [SIDE, SIDE], randomSeed: 7 });
      const [cells, later] = [(await kernel()).flat(), (await kernel()).flat()];
      expect(
        cells.every((draws) => draws.every((draw) => draw >= 0 && draw < 1)),
        true,
      );
      const against = (other) => unevenness(cells.map(([draw], i) => [draw, other(i)]));
      const spreads = {
        nextDraw: against((i) => cells[i][1]),
        nextColumn: against((i) => cells[(i + 1) % cells.length][0]),
        nextRow: against((i) => cells[(i + SIDE) % cells.length][0]),
        nextCall: against((i) => later[i][0]),
      };
      expect(spreads, { nextDraw: 1, nextColumn: 1, nextRow: 1, nextCall: 1 }, 0.4);
    },
  },
  {
    name: 'WebGPU, WebGL2 and the CPU draw the same numbers from one seed',
    variants: ['webgpu', 'webgl2'],
    async run({ gpu, GPU, expect }) {
      const cpu = new GPU({ mode: 'cpu' });
      const draw = (instance) => instance.createKernel(twoDraws, { output: [7, 5], randomSeed: 3 })();
      expect(await draw(gpu), draw(cpu));
      await cpu.destroy();
    },
  },
  {
    name: 'a Monte Carlo loop finds pi',
    kernel: function (darts) {
      let hits = 0;
      for (let i = 0; i < darts; i++) if (Math.random() ** 2 + Math.random() ** 2 < 1) hits++;
      return (4 * hits) / darts;
    },
    output: [9],
    args: [20000],
    settings: { randomSeed: 1 },
    want: new Array(9).fill(Math.PI),
    tolerance: 0.02,
  },
];
