// Sorting, counting, choosing and mapping. tests/stateful mixes them with everything else, on small views.
import { CELLS } from '../harness/reference.js';
import { WIDE } from './support/api.js';
import * as plain from './support/array-algorithms.js';
import { randomFrom, times } from './support/array-model.js';

const ARRAYS = ['webgpu', 'webgl2', 'webgl', 'cpu'];
const draws = (length, kinds, seed = 1) => {
  const { below } = randomFrom(seed);
  return times(length, () => below(kinds));
};
const onArrays = (name, run, variants = ARRAYS) => ({ name, variants, run });
const COPY = 'function (v) { return v[this.thread.x]; }';

/** Values that order otherwise than their bits do. */
const EDGES = {
  float: [NaN, -Infinity, Infinity, -1e30, 1e-30, -0.5, 0, 2 ** 30],
  double: [NaN, -Infinity, Infinity, -1e300, 1 + 2 ** -50, 1, -1, -1 - 2 ** -50, 0],
  int: [-(2 ** 31), 2 ** 31 - 1, 2 ** 31 - 2, -1, 0, 2 ** 24 + 1],
  uint: [2 ** 32 - 1, 2 ** 32 - 2, 2 ** 31, 2 ** 31 - 1, 0],
  byte: [255, 128, 127, 0],
};

export default [
  ...Object.entries(EDGES).map(([type, edges]) =>
    onArrays(
      `the ends of type ${type} are sorted, filtered and joined`,
      async ({ gpu, expect }) => {
        const items = [...CELLS[type].from(draws(600, edges.length), (i) => edges[i])];
        const list = gpu.deviceArrayFrom(items, { type });
        expect(await list.toSorted().read(), plain.toSorted(items, 600));
        expect(await list.reshape(3, 200).argsort().read(), plain.argsort(items, 200));
        const { value, index } = list.topk(590);
        expect({ value: await value.read(), index: await index.read() }, plain.topk(items, 600, 590));
        expect(await (await list.filter(list)).read(), items.filter(Boolean));

        const at = [times(600, (i) => i % 250)];
        const copy = gpu.createKernel(COPY, type === 'double' ? { precision: type } : {});
        for (const combine of type === 'float' ? ['min', 'max'] : ['min', 'max', 'add']) {
          const want = new CELLS[type](250).fill(1);
          at[0].forEach((place, i) => (want[place] = plain.JOINS[combine](want[place], items[i])));
          expect(
            await (await copy.into(gpu.deviceArray(type, 250).fill(1), { at, combine })(list)).read(),
            want,
          );
        }
      },
      type === 'double' ? ['cpu'] : WIDE,
    ),
  ),
  onArrays('a long list is sorted, summed, counted and filtered', async ({ gpu, expect }) => {
    const items = draws(9001, 300);
    const list = gpu.deviceArrayFrom(items);
    let sum = 0;
    expect(
      await list.cumsum().read(),
      items.map((item) => (sum += item)),
    );
    expect(await list.argsort().read(), plain.argsort(items, 9001));
    expect(await list.bincount(301).read(), plain.bincount(items, 301));
    expect(await list.bincount(300, items).read(), plain.bincount(items, 300, items));
    expect(
      await (await list.filter((v) => v % 7 === 0)).read(),
      items.filter((v) => v % 7 === 0),
    );
    expect(await list.mean(), sum / 9001);
  }),
  onArrays(
    'a bad index on the device is named, and leaves the target as it was',
    async ({ gpu, expect, expectError }) => {
      const target = gpu.deviceArrayFrom([
        [1, 2],
        [3, 4],
      ]);
      const copy = gpu.createKernel(COPY);
      for (const stray of [2, -1, 0.5]) {
        const at = [[0, 1], gpu.map((v) => v, [0, stray])];
        await expectError(
          async () => copy.into(target, { at, combine: 'add' })([5, 6]),
          new RegExp(`Index ${stray} .*axis 1`),
        );
        await expectError(async () => at[1].bincount(2).read(), new RegExp(`Index ${stray} `));
      }
      expect(await target.read(), [1, 2, 3, 4]);
    },
  ),
  onArrays('map broadcasts over four axes, and takes settings', async ({ gpu, expect }) => {
    const [a, b] = [gpu.deviceArrayFrom(times(12, Number), { shape: [2, 3, 1, 2] }), [[100], [200]]];
    const sums = gpu.map('function (a, b, k) { return (a + b) * k + this.constants.more; }', a, b, 2, {
      cellType: 'int',
      constants: { more: 1 },
    });
    const want = times(6, (i) => [100, 200].flatMap((v) => [2 * i + v, 2 * i + 1 + v])).flat();
    expect([sums.type, sums.shape, await sums.read()], ['int', [2, 3, 2, 2], want.map((v) => 2 * v + 1)]);
  }),
  onArrays('reshape is a view where it can be, and fill writes through views', async ({ gpu, expect }) => {
    const table = gpu.map((v) => v, gpu.deviceArrayFrom(times(2400, Number), { shape: [40, 60] }));
    const [view, copy] = [table.reshape(-1, 2), table.transpose().reshape(-1)];
    view.slice(null, 1).fill(-1);
    table.slice([0, 1], [0, 3]).fill(7.5);
    expect(
      await table.read(),
      times(2400, (i) => (i < 3 ? 7.5 : i % 2 ? -1 : i)),
    );
    expect((await copy.read()).slice(39, 42), [2340, 1, 61]);
    expect(await table.fill(2).sum(), 4800);
  }),
  onArrays(
    'bytes wrap, their sums do not, and vectors fill the last axis',
    async ({ gpu, expect, expectError }) => {
      const image = gpu.deviceArray('byte', 20, 21, 3);
      const paint = gpu.createKernel('function () { return [this.thread.x * 20, this.thread.y, 255.9]; }');
      await paint.into(image, { vectors: true })();
      expect(await image[19][20].read(), Uint8Array.of(400, 19, 255));
      expect(
        [image.sum(0).type, (await image.sum(0).read())[2], (await image.mean(0).read())[1]],
        ['uint', 5100, 9.5],
      );
      await expectError(
        async () => paint.into(gpu.deviceArray('byte', 2, 4), { vectors: true })(),
        /3 of the 4/,
      );
      await expectError(async () => paint.into(image)(), /vectors: true/);
    },
  ),
  onArrays('an array may have no cells', async ({ gpu, expect, expectError }) => {
    const none = await gpu.deviceArrayFrom([1, 2]).filter((v) => v > 2);
    expect([none.shape, await none.toArray(), await none.sum(), await none.mean()], [[0], [], 0, NaN]);
    for (const same of [
      none.toSorted(),
      none.cumsum(),
      none.fill(1),
      gpu.map((v) => v, none),
      await none.filter(none),
    ])
      expect(await same.read(), []);
    expect(
      [await none.bincount(2).read(), await none.reshape(0, 3).sum(0).read()],
      [
        [0, 0],
        [0, 0, 0],
      ],
    );
    expect(await gpu.createKernel('function (v) { return v.length + v[0]; }', { output: [1] })(none), [0]);
    await expectError(async () => none.max(), /no least or greatest/);
  }),
  onArrays('a cell of a mask is truthy however small it is', async ({ gpu, expect }) => {
    const list = gpu.deviceArrayFrom([1, 2, 3, 4, 5, 6]);
    const marks = [1e-50, 0, 1e300, NaN, -5e-324, -0];
    const masks = [marks, Float64Array.from(marks), Float32Array.of(1e-42, 0, 1, NaN, -1e-45, -0)];
    for (const mask of masks) expect(await (await list.filter(mask)).read(), [1, 3, 5]);
    const rows = [marks.slice(0, 3), marks.slice(3)];
    expect(await (await list.reshape(2, 3).filter(rows)).read(), [1, 3, 5]);
  }),
  {
    name: 'bad arguments are named',
    variants: ['cpu'],
    async run({ gpu, expectError }) {
      const list = gpu.deviceArray('int', 3);
      const copy = gpu.createKernel(COPY);
      for (const [attempt, pattern] of [
        [() => list.topk(4), /k must be .* 0 to 3, not 4/],
        [() => list.bincount(2, [1, 2]), /weights.*\[3\], not \[2\]/],
        [() => list.filter([1]), /mask.*\[3\], not \[1\]/],
        [() => list.filter([1, '0', 1]), /mask: item \[1\] is a string/],
        [() => list.filter(3), /function or a mask/],
        [() => list.reshape(2, -1), /\[3\] cannot be reshaped/],
        [() => list.toSorted((a, b) => b - a), /no comparator/],
        [() => list.fill('1'), /must be a number/],
        [() => gpu.map((a, b) => a + b, list, [1, 2]), /\[3\] and \[2\] do not broadcast/],
        [() => gpu.map((first, second) => first + second, list), /'second' is missing/],
        [() => gpu.map((a) => [a, a], list), /not a vector/],
        [() => copy.into(list, { combine: 'add' }), /combine needs at/],
        [() => copy.into(list, { at: [[0]], combine: 'sum' }), /'add' or 'min' or 'max'/],
      ])
        await expectError(attempt, pattern);
    },
  },
  onArrays('a pipeline records them, on arguments and on results of kernels', async ({ gpu, expect }) => {
    const twice = gpu.createKernel('function (v) { return 2 * v[this.thread.x]; }', { output: [3] });
    const calls = gpu.deviceArray('float', 1);
    const run = gpu.createPipeline((keys, values, scale) => {
      const totals = gpu.deviceArray('float', 2);
      twice.into(totals, { at: [keys], combine: 'add' })(values);
      calls.write(gpu.map((n) => n + 1, calls));
      return {
        totals,
        scaled: gpu.map((v, by) => v * by, twice(values), scale).toSorted(),
        counts: keys.bincount(2),
      };
    });
    const keys = gpu.deviceArrayFrom(Int32Array.of(0, 1, 0));
    expect(await run(keys, [3, 2, 1], 10), { totals: [8, 4], scaled: [20, 40, 60], counts: [2, 1] });
    keys.set(0, 1);
    expect(await run(keys, [1, 5, 2], 1), { totals: [4, 12], scaled: [2, 4, 10], counts: [1, 2] });
    expect(await run(gpu.deviceArray('int', 3), [1, 1, 1], 1), { totals: [6, 0], counts: [3, 0] });
    expect(await calls.read(), [3]);
  }),
  {
    name: 'a pipeline refuses what it could do only once',
    variants: ['cpu'],
    async run({ gpu, expectError }) {
      const list = gpu.deviceArrayFrom([1, 2]);
      await expectError(
        gpu.createPipeline(() => list.filter(list)),
        /cannot record filter/,
      );
      await expectError(
        gpu.createPipeline(() => [list.fill(list.toSorted().sum())]),
        /runs once/,
      );
      const sorted = gpu.createPipeline(() => list.toSorted());
      await sorted();
      list.delete();
      await expectError(sorted, /deleted/);
    },
  },
  onArrays(
    "a pipeline's host argument keeps its digits on its way into an array",
    async ({ gpu, expect }) => {
      const run = gpu.createPipeline((list) => gpu.deviceArrayFrom(list, { type: 'int' }));
      expect(await run([2 ** 24 + 1]), [2 ** 24 + 1]);
    },
    WIDE,
  ),
  onArrays(
    'a pipeline copies a device array afresh, and writes into nothing else',
    async ({ gpu, expect, expectError }) => {
      const list = gpu.deviceArrayFrom([1, 2, 3]);
      const sums = gpu.createPipeline(() => gpu.deviceArrayFrom(list).cumsum());
      expect(await sums(), [1, 3, 6]);
      list.write([10, 20, 30]);
      expect(await sums(), [10, 30, 60]);

      const copy = gpu.createKernel(COPY);
      await expectError(() => gpu.createPipeline((v) => copy.into(v)(v))([1]), /only into a device array/);
      await expectError(() => gpu.createPipeline(() => list.fill([1, 2, 3]))(), /only with a number/);
    },
  ),
  onArrays(
    'a pipeline that is given two arrays in turn is traced twice, and draws new numbers',
    async ({ gpu, expect }) => {
      const noise = gpu.createKernel('function () { return Math.random(); }', { randomSeed: 1 });
      let traces = 0;
      const run = gpu.createPipeline((target) => (traces++, noise.into(target)()));
      const arrays = [gpu.deviceArray('float', 1), gpu.deviceArray('float', 1)];
      const drawn = new Set();
      for (let i = 0; i < 6; i++) drawn.add((await run(arrays[i % 2]))[0]);
      expect([traces, drawn.size], [2, 6]);
    },
  ),
  onArrays('an argument that a method would ignore is refused', async ({ gpu, expect, expectError }) => {
    const list = gpu.deviceArrayFrom([3, 1, 2]);
    await expectError(() => list.argsort(0), /no comparator or axis/);
    await expectError(() => list.topk(1, 0), /no axis/);
    await expectError(() => list.fill(0, 1, 2), /fill a slice/);
    expect(await list.argsort().read(), [1, 2, 0]);
  }),
];
