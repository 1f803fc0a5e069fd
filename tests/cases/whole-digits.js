// Whole numbers beyond 2^24: `cellType` and `flat` bring them out, and `checkPrecision` and a warning tell of their loss.
import { CELLS } from '../harness/reference.js';
import { WIDE } from './support/api.js';
import { warningsOf } from './support/warnings.js';

const checkPrecision = true;
const kept = (name, kernel, args, settings) => ({
  name,
  kernel,
  output: [2],
  args: () => args,
  settings,
  variants: WIDE,
});
const lost = (name, kernel, args, refuse, variants) => ({
  name: `checkPrecision: ${name}`,
  kernel,
  output: [1],
  args: () => args,
  settings: { checkPrecision },
  refuse,
  variants,
});
const LARGE = Int32Array.of(100000003, 100000001);

export default [
  ...['int', 'uint', 'byte'].map((cellType) => ({
    name: `cells of type ${cellType} are converted as its array converts, in every shape of result`,
    async run({ gpu, settings, expect }) {
      const source =
        'function () { const v = 97.75 * this.thread.x + this.thread.y; return [v, v + 1, 2 * v]; }';
      const want = CELLS[cellType].from(
        [0, 1].flatMap((y) => [0, 97.75, 195.5].flatMap((x) => [x + y, x + y + 1, 2 * (x + y)])),
      );
      const kernel = gpu.createKernel(source, { ...settings, output: [3, 2], cellType });
      const cell = (await kernel())[1][2];
      expect([cell.constructor.name, cell], [want.constructor.name, want.slice(-3)]);
      const flat = await kernel.setFlat(true)();
      expect(
        [flat.constructor.name, flat, await kernel.reduce('max')()],
        [want.constructor.name, want, Math.max(...want)],
      );
      expect((await (await kernel.setPipeline(true)()).toArray())[1][2], want.slice(-3));
    },
  })),
  {
    name: 'a flat result has no padding, in a pipeline and in a kernel map too',
    async run({ gpu, settings, expect }) {
      const flat = { ...settings, output: [3, 2], flat: true };
      const count = gpu.createKernel('function () { return this.thread.x + 3 * this.thread.y; }', flat);
      expect(await gpu.createPipeline(() => count())(), [0, 1, 2, 3, 4, 5]);
      const both = gpu.createKernelMap(
        { row: '() => this.thread.y' },
        'function () { return row() + 1; }',
        flat,
      );
      expect(await both(), { result: [1, 1, 1, 2, 2, 2], row: [0, 0, 0, 1, 1, 1] });
    },
  },
  kept('an int32 is returned whole', 'function (a) { return a[this.thread.x]; }', [LARGE], {
    cellType: 'int',
  }),
  kept('through a choice', 'function (a) { return (this.thread.x ? a[0] : 0.5) - a[1] * this.thread.x; }', [
    LARGE,
  ]),
  kept('through a least', 'function (a, f) { return Math.min(a[this.thread.x], f) - a[1]; }', [LARGE, 1e12]),
  kept(
    'through a branch',
    'function (a, f) { let v = f; if (this.thread.x < 5) v = a[0]; return v - a[1]; }',
    [LARGE, 0.5],
  ),
  kept('through an exact quotient', 'function (a) { return (a[this.thread.x] - 1) / 2 - 50000000; }', [
    LARGE,
  ]),
  kept(
    'through a small exact quotient',
    'function (a) { return a[0] / a[this.thread.x + 1]; }',
    [Int32Array.of(700000021, 100000003, 7)],
    { cellType: 'int' },
  ),
  kept('through a power of two', 'function (n) { return (2 ** (n - this.thread.x) - 1) % 1000; }', [31]),
  {
    ...kept('a quotient that is not whole is a fraction', 'function (a) { return a[this.thread.x] / -7; }', [
      LARGE,
    ]),
    tolerance: 1e-6,
  },
  kept(
    'checkPrecision makes a sum of floats exact',
    'function (a) { return a[0] + this.thread.x - a[0]; }',
    [[2 ** 24]],
    { checkPrecision },
  ),
  kept(
    'checkPrecision lets be what float32 holds',
    'function (a) { return a[this.thread.x] * 1024; }',
    [[2 ** 30, 3]],
    { checkPrecision },
  ),
  lost(
    'an argument',
    'function (now) { return 0 * now; }',
    [1700000000123],
    /Argument 'now' loses digits[^]*double/,
  ),
  lost(
    'an item of a matrix',
    'function (m) { return m[0][0]; }',
    [[[1], [2 ** 24 + 1]]],
    /Argument 'm' loses digits.* 16777217/,
  ),
  lost(
    'a sum on its way out',
    'function (a) { return a[0] + a[1]; }',
    [[2 ** 24, 1]],
    /loses digits[^]*cellType/,
  ),
  lost(
    "the second turn of C's rand",
    'function (s) { for (let i = 0; i < 2; i++) s = (s * 1103515245 + 12345) % 2147483648; return s % 8; }',
    [12345],
    /loses digits[^]*1103515245/,
  ),
  lost('a power that a remainder takes', 'function (n) { return 3 ** n % 10; }', [20], /loses digits/),
  {
    name: 'a kernel warns once of scalars that lose digits',
    async run({ gpu, settings, expect }) {
      const kernel = gpu.createKernel('function (a) { return a - this.constants.start; }', {
        ...settings,
        output: [1],
        constants: { start: 2 ** 40 },
      });
      expect(await warningsOf(() => kernel(0.1)), []);
      const twice = async () => [await kernel(1700000000123), await kernel.reduce('sum')(1700000001123)];
      expect(await warningsOf(twice), [/Argument 'a' loses digits.*1700000000123[^]*precision: 'double'/]);
    },
  },
  {
    name: 'an unknown setting is named, with the nearest known one',
    variants: ['cpu'],
    async run({ GPU, gpu, expect }) {
      expect(await warningsOf(() => gpu.createKernel('() => 1', { ouput: [1], validate: false })), [
        /'ouput'.*'output'$/,
      ]);
      expect(await warningsOf(() => new GPU({ mode: 'cpu', checkPrecison: true })), [
        /'checkPrecison'.*'checkPrecision'/,
      ]);
    },
  },
  {
    name: 'a sum along an axis wraps, unless precision is checked',
    variants: WIDE,
    async run({ GPU, gpu, mode, expect, expectError }) {
      const rows = [Int32Array.of(2e9, 2e9), Int32Array.of(2e9, -2e9 + 1)];
      const cents = gpu.deviceArrayFrom(rows);
      expect(await cents.sum(0).read(), [4e9 | 0, 1]);
      expect(await cents.slice(null, 1).sum(0, { checkPrecision }).read(), [1]);
      await expectError(
        async () => cents.sum(0, { checkPrecision }).read(),
        /4000000000 would wrap[^]*'double'/,
      );

      const careful = new GPU({ mode, checkPrecision });
      await expectError(async () => careful.deviceArrayFrom(rows).cumsum().read(), /would wrap/);
      await expectError(() => careful.deviceArrayFrom([1700000000123]), /loses digits/);
      await careful.destroy();
    },
  },
  {
    name: 'every way into a device array is checked, and so is every sum of whole numbers',
    variants: WIDE,
    async run({ GPU, gpu, mode, expect, expectError }) {
      const odd = 2 ** 24 + 1;
      const careful = new GPU({ mode, checkPrecision });
      const floats = careful.deviceArray('float', 2);
      const ints = careful.deviceArrayFrom(Int32Array.of(2 ** 30, odd));
      await expectError(() => floats.fill(odd), /loses digits/);
      await expectError(() => floats.set(0, odd), /loses digits/);
      await expectError(async () => careful.deviceArrayFrom(ints, { type: 'float' }).read(), /loses digits/);
      expect(await careful.deviceArrayFrom(ints.slice([0, 1]), { type: 'float' }).read(), [2 ** 30]);
      await expectError(async () => floats.write(ints).read(), /loses digits/);
      expect(await floats.write([1, 2]).read(), [1, 2]);
      await expectError(async () => gpu.map((v) => v % 2, [odd], { checkPrecision }).read(), /loses digits/);

      const [keys, large] = [careful.deviceArrayFrom([0, 0]), Int32Array.of(2e9, 2e9)];
      await expectError(async () => keys.bincount(1, large).read(), /would wrap/);
      const add = careful
        .createKernel('function (v) { return v[this.thread.x]; }')
        .into(ints, { at: [[1, 1]], combine: 'add' });
      await expectError(async () => add(large), /would wrap/);
      await add([1, 2]);
      expect(await ints.read(), [2 ** 30, odd + 3]);
      await careful.destroy();
    },
  },
  {
    name: 'a number that loses digits draws its warning from fused steps too',
    async run({ gpu, settings, expect }) {
      const step = gpu.createKernel('function (v, k) { return v[this.thread.x] + k; }', {
        output: [4],
        ...settings,
      });
      const run = gpu.createPipeline((v, k) => step(step(v, k), 1));
      expect(await warningsOf(() => run([1, 2, 3, 4], 2 ** 40 + 1)), [/'k' loses digits/]);
    },
  },
];
