// Recurrences through each way to call, keep and save a kernel.
import { runInJavaScript } from '../harness/reference.js';
import { ON_GPU, WIDE } from './support/api.js';
import { nested, times } from './support/array-model.js';
import { editDistance, editProblem, numbers } from './support/recurrences.js';

function summedArea(m) {
  const { x, y } = this.thread;
  return m[y][x] + this.cells[y - 1][x] + this.cells[y][x - 1] - this.cells[y - 1][x - 1];
}

const summed = (m) => runInJavaScript(summedArea, [m], { output: [m[0].length, m.length] });

/** A pipeline result is a plain array on the CPU. */
const contentsOf = (result) => result.toArray?.() ?? result;

const withSettings = (name, more) => ({
  name,
  async run({ gpu, settings, expect }) {
    const { output, args, want } = editProblem(37, 21);
    expect(await gpu.createKernel(editDistance, { ...settings, output, ...more })(...args), want);
  },
});

/** Cells far beyond 2^24, which only a target of whole numbers passes on exactly. */
const intoWholes = (type, store) => ({
  name: `a recurrence reads its cells as the ${type} target holds them`,
  variants: WIDE,
  async run({ gpu, expect }) {
    function mix() {
      const { x, y } = this.thread;
      return (
        ((Math.imul(this.cells[y][x - 1], 1664525) ^ (this.cells[y - 1][x] % 1000)) +
          (this.cells[y - 1][x] < 0 ? 0 : 1)) |
        12345
      );
    }
    const target = gpu.deviceArray(type, 18, 21);
    await gpu.createKernel(mix).into(target)();
    expect(await target.toArray(), runInJavaScript(mix, [], { output: [21, 18], store }));
  },
});

export default [
  withSettings('a recurrence gives the same at width 1', { widen: false }),
  withSettings('verify accepts a recurrence', { verify: true }),
  {
    name: 'calls of a recurrence that are in flight together keep their own cells',
    async run({ gpu, settings, expect }) {
      const kernel = gpu.createKernel(summedArea, { ...settings, output: [19, 17] });
      const inputs = times(3, (seed) => numbers([17, 19], 9, seed));
      const results = [kernel.exec(inputs[0]), kernel.setAsyncMode(true)(inputs[1]), kernel(inputs[2])];
      expect(
        results.map((result) => result instanceof Promise),
        [true, true, true],
      );
      expect(await Promise.all(results), inputs.map(summed));
    },
  },
  {
    name: 'a recurrence follows an output that grows and shrinks',
    async run({ gpu, settings, expect }) {
      const kernel = gpu.createKernel(editDistance, {
        ...settings,
        dynamicOutput: true,
        dynamicArguments: true,
      });
      for (const size of [
        [5, 4],
        [70, 67],
        [1, 1],
        [2, 33],
        [33, 1],
        [18, 17],
      ]) {
        const { output, args, want } = editProblem(...size);
        expect(await kernel.setOutput(output)(...args), want);
      }
    },
  },
  {
    name: 'cells that were small enough to be whole are rounded once the output grows past 65536',
    variants: ['cpu', 'webgpu'],
    async run({ gpu, expect }) {
      function climb() {
        return this.cells[this.thread.x - 1] + 255;
      }
      const kernel = gpu.createKernel(climb, { dynamicOutput: true });
      for (const output of [[9], [66100], [5]])
        expect(await kernel.setOutput(output)(), runInJavaScript(climb, [], { output }));
    },
  },
  {
    name: 'a recurrence takes its own pipeline result',
    async run({ gpu, settings, expect }) {
      const m = numbers([9, 14], 5);
      const kernel = gpu.createKernel(summedArea, {
        ...settings,
        output: [14, 9],
        pipeline: true,
        immutable: true,
      });
      expect(await contentsOf(await kernel(await kernel(m))), summed(summed(m)));
    },
  },
  {
    name: 'createPipeline records a recurrence, and runs it again',
    async run({ gpu, settings, expect }) {
      const kernel = gpu.createKernel(summedArea, { ...settings, output: [14, 9] });
      const twice = gpu.createPipeline((m) => kernel(kernel(m)));
      for (const m of [numbers([9, 14], 5, 1), numbers([9, 14], 5, 2)])
        expect(await twice(m), summed(summed(m)));
    },
  },
  {
    name: 'a kernel map keeps other values beside the cells of a recurrence',
    async run({ gpu, settings, expect }) {
      const m = numbers([19, 22], 9);
      const kernel = gpu.createKernelMap(
        {
          cameFromAbove: function choose(above, left) {
            return above > left ? 1 : 0;
          },
        },
        `function (m) {
          const { x, y } = this.thread;
          const [above, left] = [this.cells[y - 1][x], this.cells[y][x - 1]];
          return m[y][x] + (choose(above, left) ? above : left);
        }`,
        { ...settings, output: [22, 19] },
      );
      const best = runInJavaScript(
        'function (m) { const { x, y } = this.thread; return m[y][x] + Math.max(this.cells[y - 1][x], this.cells[y][x - 1]); }',
        [m],
        { output: [22, 19] },
      );
      const cameFromAbove = nested([19, 22], (y, x) =>
        Number((best[y - 1]?.[x] ?? 0) > (best[y][x - 1] ?? 0)),
      );
      expect(await kernel(m), { result: best, cameFromAbove });
    },
  },
  {
    name: 'a recurrence writes into a view that is also its argument, and reads only its own cells',
    async run({ gpu, settings, expect }) {
      const planes = numbers([3, 18, 21], 9);
      const array = gpu.deviceArrayFrom(planes);
      await gpu.createKernel(summedArea, settings).into(array[1])(array[1]);
      expect(await array.toArray(), [planes[0], summed(planes[1]), planes[2]]);
    },
  },
  intoWholes('int', (cell) => cell | 0),
  intoWholes('uint', (cell) => cell >>> 0),
  {
    name: 'a recurrence reads a fraction as a target of whole numbers truncates it',
    async run({ gpu, settings, expect }) {
      const target = gpu.deviceArray('int', 6);
      await gpu
        .createKernel('function () { return this.cells[this.thread.x - 1] * 1.5 + 1.75; }', settings)
        .into(target)();
      expect(await target.toArray(), [1, 3, 6, 10, 16, 25]);
    },
  },
  {
    name: 'Math.random gives a cell of a recurrence what it gives that cell of any kernel',
    async run({ gpu, settings, expect }) {
      const all = { ...settings, output: [23, 19], randomSeed: 5 };
      const rolls = await gpu.createKernel('function () { return Math.floor(6 * Math.random()); }', all)();
      const walk = `function () {
        const { x, y } = this.thread;
        return Math.floor(6 * Math.random()) + this.cells[y - 1][x] + this.cells[y][x - 1] - this.cells[y - 1][x - 1];
      }`;
      expect(await gpu.createKernel(walk, all)(), summed(rolls));
    },
  },
  {
    name: 'toJSON saves a recurrence for this mode and another',
    async run({ gpu, GPU, settings, expect }) {
      const { output, args, want } = editProblem(19, 18);
      const kernel = gpu.createKernel(editDistance, { ...settings, output });
      await kernel(...args);
      const saved = JSON.parse(JSON.stringify(kernel));
      for (const owner of [gpu, new GPU({ mode: 'cpu' })])
        expect(await owner.createKernel(saved)(...args), want);
    },
  },
  {
    name: 'the CPU exports a recurrence',
    variants: ['cpu'],
    run({ gpu, expect }) {
      const inputs = times(2, (seed) => numbers([35, 41], 9, seed));
      const text = gpu.createKernel(summedArea, { output: [41, 35] }).toString(inputs[0]);
      const exported = new Function(`return ${text}`)()();
      for (const m of inputs) expect(exported(m), summed(m));
    },
  },
  {
    name: 'a GPU does not export a recurrence',
    variants: ON_GPU,
    run: ({ gpu, settings }) =>
      gpu.createKernel(summedArea, { ...settings, output: [2, 2] }).toString(numbers([2, 2], 9)),
    refuse: /exported only from mode 'cpu'/,
  },
];
