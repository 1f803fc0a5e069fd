// A recorded pipeline may run several calls as one kernel. It must give what the calls give one at a time.

const KERNELS = {
  third: 'function (v) { return v[this.thread.y][this.thread.x] / 3; }',
  index: 'function (v) { const { x, y } = this.thread; return 4099 * x + y + Math.floor(v[y][x]); }',
  hash: 'function (v) { const { x, y } = this.thread; return (Math.floor(v[y][x]) * 251) % 1009; }',
  scale:
    'function (v, by) { const { x, y } = this.thread; return v[y][x] * by - v[y][x] + this.constants.bias; }',
  mix: 'function (v, w) { const { x, y } = this.thread; if (x === 1) return w[y][0]; return v[y][x] - w[y][x]; }',
  shift: 'function (v) { const { x, y } = this.thread; return v[y][x + 1] + v.length; }',
  total: `function (v) {
    const parts = [0, 0, 0];
    for (let i = 0; i < 20; i++) parts[i % 3] += v[this.thread.y][this.thread.x];
    return parts[this.thread.x % 3];
  }`,
  pair: 'function (v) { const own = v[this.thread.y][this.thread.x]; return [own, -own]; }',
};

const matrix = (height, width, seed) =>
  Array.from({ length: height }, (_, y) =>
    Array.from({ length: width }, (_, x) => ((x * 7 + y * seed) % 13) / 4),
  );

const CALLS = [
  [matrix(3, 5, 1), 2],
  [matrix(3, 5, 2), 0.3],
  [matrix(2, 9, 3), -7],
];

/** `steps` are each a kernel's name and its arguments, where `last` is the result of the step before. */
const chain = (name, steps, runs) => ({
  name,
  async run({ gpu, mode, settings, expect }) {
    const options = { ...settings, output: [5, 3], constants: { bias: 0.1 } };
    const kernels = steps.map(([kernel]) => gpu.createKernel(KERNELS[kernel], options));
    const call = (i, given) => kernels[i](...steps[i].slice(1).map((argument) => given[argument]));
    const pipeline = gpu.createPipeline((m, by) => steps.reduce((last, _, i) => call(i, { m, by, last }), m));
    for (const [m, by] of CALLS) {
      let last = m;
      for (let i = 0; i < steps.length; i++) last = await call(i, { m, by, last });
      expect(await pipeline(m, by), last);
    }
    if (mode === 'cpu' || settings.precision === 'unsigned' || !runs) return;
    const before = globalThis.gpuRuns;
    await pipeline(...CALLS[0]);
    expect(globalThis.gpuRuns - before, runs);
  },
});

export default [
  chain(
    'each step keeps its float32 rounding',
    [
      ['third', 'm'],
      ['scale', 'last', 'by'],
      ['third', 'last'],
      ['pair', 'last'],
    ],
    1,
  ),
  chain('whole numbers are as exact as through an array', [
    ['index', 'm'],
    ['hash', 'last'],
    ['total', 'last'],
  ]),
  chain(
    'a step that reads a neighbour starts a new kernel',
    [
      ['third', 'm'],
      ['mix', 'last', 'm'],
      ['shift', 'last'],
      ['scale', 'last', 'by'],
    ],
    2,
  ),
  chain(
    'a result is taken twice, or at another cell too',
    [
      ['scale', 'm', 'by'],
      ['mix', 'last', 'last'],
      ['third', 'last'],
    ],
    2,
  ),
  {
    name: 'a result that is also returned is kept, and a bad argument is named',
    async run({ gpu, settings, expect, expectError }) {
      const twice = gpu.createKernel('function (list) { return 2 * list[this.thread.x]; }', {
        ...settings,
        output: [2],
      });
      const pipeline = gpu.createPipeline((v) => {
        const middle = twice(twice(v));
        return [middle, twice(twice(middle))];
      });
      await expectError(() => pipeline([1, 'two']), /'list'.*item \[1\]/);
      expect(await pipeline([1, 2]), [
        [4, 8],
        [16, 32],
      ]);
    },
  },
];
