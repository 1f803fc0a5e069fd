// precision: 'double'. tests/differential compares random kernels in it, bit for bit.
import { runInJavaScript } from '../harness/reference.js';
import { times } from './support/array-model.js';

const double = { precision: 'double' };
const onCpu = (name, run) => ({ name, variants: ['cpu'], run });

/** Zeros must have the right sign too. */
const exact = (name, kernel, output, args = [], more = {}) =>
  onCpu(name, async ({ gpu, expect }) => {
    const settings = { output, ...double, ...more };
    const signed = (cells) =>
      [cells]
        .flat(4)
        .flatMap((row) => (row.length ? [...row] : row))
        .map((cell) => (Object.is(cell, -0) ? '-0' : cell));
    const want = signed(runInJavaScript(kernel, args, settings));
    for (const widen of [true, false])
      expect(signed(await gpu.createKernel(kernel, { ...settings, widen })(...args)), want);
  });

const ODD = [
  0,
  -0,
  0.1,
  -0.4,
  0.5,
  -0.5,
  2.5,
  -7,
  1e-310,
  2 ** 31,
  2 ** 53 + 2,
  -1e300,
  Infinity,
  -Infinity,
  NaN,
  1700000000123.25,
];
const ofPairs = (expression) =>
  exact(
    expression,
    `function (v) { const [a, b] = [v[this.thread.x], v[this.thread.y]]; return ${expression}; }`,
    [ODD.length, ODD.length],
    [ODD],
  );

export default [
  ...[
    '[a + b, a - b, a * b, a / b]',
    '[a % b, a % 8, (a | 0) % (b | 0), Math.floor(a / b)]',
    '[Math.min(a, b), Math.max(a, b), Math.abs(a), a + 0]',
    '[Math.round(a), Math.ceil(a), Math.trunc(a), Math.sign(a)]',
    '[a | 0, a >>> 0, Math.imul(a, b), Math.clz32(a)]',
    '[Math.sqrt(a), Math.fround(a), a < b, a === b]',
    '[Math.sin(a), Math.exp(a), a ** b, Math.atan2(a, b)]',
  ].map(ofPairs),
  exact(
    'whole numbers have a negative zero',
    'function () { const x = this.thread.x - 2; return [1 / -x, x * 0, (x - 4) % 2, Math.ceil(x / 4)]; }',
    [5],
  ),
  exact(
    'a product of whole numbers overflows',
    'function () { let p = 1; for (let i = 1; i < 160 + 4 * this.thread.x; i++) p *= i; return [p, p % 7, p * 0]; }',
    [6],
  ),
  exact(
    'a Float32Array in a kernel rounds',
    'function (v) { const a = new Float32Array(40); a[this.thread.x] = v; return a[3] + v; }',
    [5],
    [0.1],
  ),
  exact(
    'a long local array holds doubles',
    'function () { const a = new Array(50).fill(0.1); for (let i = 1; i < 50; i++) a[(i * this.thread.x) % 50] += a[i - 1]; return a[this.thread.x]; }',
    [7],
  ),
  exact(
    'rows may be of several kinds',
    'function (m) { return m[this.thread.y][this.thread.x]; }',
    [1, 2],
    [[Float32Array.of(0.5), [0.1]]],
  ),
  exact(
    'a recurrence keeps its digits',
    'function (v) { const { x, y } = this.thread; return 0.3 * this.cells[y][x - 1] + 0.6 * this.cells[y - 1][x] + v; }',
    [37, 21],
    [1e9 + 0.1],
  ),
  exact(
    'a recurrence reads what its cell type holds',
    'function () { return this.cells[this.thread.x - 1] * 3 - 7.5; }',
    [30],
    [],
    { cellType: 'uint' },
  ),
  exact(
    'cells may be float32',
    'function (v) { return v * this.thread.x - v * (this.thread.x - 1); }',
    [6],
    [1e9 + 0.1],
    { cellType: 'float' },
  ),
  exact(
    'a product of matrices is tiled',
    'function (a) { let s = 0; for (let i = 0; i < 70; i++) s += a[this.thread.y][i] * a[i][this.thread.x]; return s; }',
    [70, 70],
    [times(70, (y) => Float64Array.from(times(70, (x) => Math.sin(x + 3 * y))))],
  ),
  onCpu('a fault has all its digits', async ({ gpu, expectError }) => {
    const read = gpu.createKernel('function (v, i) { return v[i]; }', {
      output: [1],
      checkBounds: true,
      ...double,
    });
    await expectError(async () => read([1], 123456789012), /Index 123456789012 is out of bounds/);
  }),
  onCpu('a kernel is reduced in doubles', async ({ gpu, expect }) => {
    const kernel = gpu.createKernel('function (v) { return v + this.thread.x; }', { output: [3], ...double });
    expect(
      [await kernel.reduce('sum')(2 ** 50), await kernel.reduce('max')(2 ** 50)],
      [3 * 2 ** 50 + 3, 2 ** 50 + 2],
    );
  }),
  onCpu('threads give the same bits', async ({ gpu, expect }) => {
    const source =
      'function (v) { let s = v; for (let i = 0; i < 400; i++) s = s * 0.999 + Math.sqrt(i + this.thread.x); return Math.log(s); }';
    const kernel = gpu.createKernel(source, { output: [1 << 16], ...double });
    expect(await kernel.exec(0.1), kernel(0.1));
  }),
  onCpu('each step of a pipeline sees an argument at its own precision', async ({ gpu, expect }) => {
    const [narrow, wide] = [{}, double].map((more) =>
      gpu.createKernel('function (v) { return v[this.thread.x]; }', { output: [1], ...more }),
    );
    const run = gpu.createPipeline((v) => [narrow(v), wide(v), narrow(wide(v)), wide(narrow(v))]);
    const rounded = Math.fround(0.1);
    expect(await run([0.1]), [[rounded], [0.1], [rounded], [rounded]]);
  }),
  onCpu('it is saved in version 2, and exported', async ({ gpu, expect }) => {
    const kernel = gpu.createKernel('function (v, k) { return Math.sin(v[this.thread.x]) + k; }', {
      output: [2],
      ...double,
    });
    const want = [Math.sin(0.1) + 0.3, Math.sin(0.2) + 0.3];
    const saved = JSON.parse(JSON.stringify(kernel));
    expect([saved.version, await gpu.createKernel(saved)([0.1, 0.2], 0.3)], [2, want]);
    expect(new Function(`return ${kernel.toString([1, 2], 3)}`)()()([0.1, 0.2], 0.3), want);
  }),
  {
    name: 'a mode that names a GPU has none',
    variants: ['webgl2', 'webgl', 'webgpu'],
    draws: false,
    async run({ gpu, expectError }) {
      await expectError(
        () => gpu.createKernel('function () { return 1; }', { output: [1], ...double }),
        /has no doubles/,
      );
      await expectError(() => gpu.deviceArray('double', 2), /has no doubles/);
    },
  },
  {
    name: 'an instance that may choose keeps them on the CPU, beside its GPU',
    variants: ['webgl2'],
    async run({ GPU, expect, expectError }) {
      const gpu = new GPU();
      const cents = gpu
        .createKernel('function () { return 2e9 + this.thread.x; }')
        .into(gpu.deviceArray('int', 2))();
      const wide = gpu.deviceArrayFrom(cents, { type: 'double' });
      expect(wide.sum(0).toArray(), [4e9 + 1]);
      expect(gpu.map((a, b) => a + b + 0.1, cents, wide).toArray(), [4e9 + 0.1, 4e9 + 2 + 0.1]);
      expect(cents.filter(gpu.deviceArrayFrom([0, 1e-50], { type: 'double' })).toArray(), [2e9 + 1]);

      const copy = gpu.createKernel('function (v) { return v[this.thread.x]; }').setOutput([2]);
      expect([copy(wide), copy.backend], [[2e9, 2e9], 'webgl2']);
      await expectError(() => copy.into(wide), /precision 'double'/);
      expect([copy.setPrecision('double')(cents), copy.backend], [[2e9, 2e9 + 1], 'cpu']);
      await gpu.destroy();
    },
  },
];
