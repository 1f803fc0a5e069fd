// Every way to call, record, save or export a kernel gives what a first plain call would.
import { doubled, ON_WEBGL, placeOf } from './support/api.js';
import { interceptEverywhere } from './support/webgl.js';

const READ_TABLE = 'function () { return this.constants.table[this.thread.x]; }';
const GATHER = 'function (at, a) { return a[at[this.thread.x]]; }';

const exported = (kernel, ...samples) =>
  new Function(`return ${kernel.toString(...samples)}`)()(kernel.backend === 'cpu' ? {} : placeOf(kernel));

export default [
  {
    name: 'a fraction of a length is made whole as JavaScript does it, whatever lengths came before',
    async run({ gpu, settings, expect }) {
      const steps = (a) => [
        Math.floor(Math.log(a.length) / Math.log(10)),
        Math.ceil(a.length * 0.7),
        (a.length * 0.7) | 0,
      ];
      const kernel = gpu.createKernel(steps, { ...settings, output: [1] });
      for (const length of [3, 5, 10, 30, 90, 100, 1000]) {
        const list = new Float32Array(length);
        expect(await kernel(list), [steps(list)]);
      }
    },
  },
  {
    name: 'into, a pipeline, a saved kernel and a new setting all keep the constants that the first call copied',
    async run({ gpu, settings, expect }) {
      const constants = { table: [1, 2], by: 10 };
      const source = 'function () { return this.constants.table[this.thread.x] * this.constants.by; }';
      const kernel = gpu.createKernel(source, { ...settings, output: [2], constants });
      kernel.explain();
      constants.table[0] = 3;
      expect(await kernel(), [30, 20]);
      constants.table.fill(9);
      constants.by = 9;
      const results = [
        await (await kernel.into(gpu.deviceArray('int', 2))()).toArray(),
        await gpu.createPipeline(() => kernel())(),
        await gpu.createKernel(kernel.toJSON())(),
        await kernel.setCheckBounds(true)(),
      ];
      expect(results, Array(4).fill([30, 20]));
    },
  },
  {
    name: 'a constant with a bad item can be mended in place',
    async run({ gpu, settings, expect, expectError }) {
      const table = [1, 'two'];
      const kernel = gpu.createKernel(READ_TABLE, { ...settings, output: [2], constants: { table } });
      await expectError(kernel, /Constant 'table': item \[1\] is a string/);
      table[1] = 2;
      expect(await kernel(), [1, 2]);
    },
  },
  {
    name: 'a pipeline result among the constants is read afresh by into and by a pipeline',
    async run({ gpu, settings, expect }) {
      const fill = gpu.createKernel('function (k) { return k; }', {
        ...settings,
        output: [2],
        pipeline: true,
      });
      const kernel = gpu.createKernel(READ_TABLE, {
        ...settings,
        output: [2],
        constants: { table: await fill(1) },
      });
      const [write, pipeline] = [
        kernel.into(gpu.deviceArray('float', 2)),
        gpu.createPipeline(() => kernel()),
      ];
      for (const k of [1, 2]) {
        await fill(k);
        expect([await (await write()).toArray(), await pipeline()], Array(2).fill([k, k]));
      }
    },
  },
  {
    name: 'an awaited fault is explained by the arguments as they were, device arrays too',
    async run({ gpu, settings, expectError }) {
      const kernel = gpu.createKernel(GATHER, { ...settings, output: [1], checkBounds: true });
      for (const at of [[9], gpu.deviceArrayFrom([9])]) {
        const pending = kernel.exec(at, [1]);
        at[0] = 0;
        const sound = kernel(at, [1]);
        await expectError(() => pending, /Index 9 is out of bounds for 'a'/);
        await sound;
      }
    },
  },
  {
    name: "a fault in a pipeline names the step's own source",
    async run({ gpu, settings, expect, expectError }) {
      const twice = gpu.createKernel(doubled, { ...settings, output: [2] });
      const gather = gpu.createKernel(GATHER, { ...settings, output: [2], checkBounds: true });
      const pipeline = gpu.createPipeline((at) => twice(gather(twice(at), [5, 6, 7])));
      await expectError(() => pipeline([0, 2]), /Index 4 [^]*a\[at\[this\.thread\.x\]\]/);
      expect(await pipeline([1, 0]), [14, 10]);
    },
  },
  {
    name: 'finish rejects, once, with the first fault that nobody awaited',
    async run({ gpu, settings, expect, expectError }) {
      const kernel = gpu.createKernel(GATHER, {
        ...settings,
        output: [1],
        checkBounds: true,
        asyncMode: true,
      });
      await expectError(() => kernel([6], [1]), /Index 6/);
      const sound = kernel([0], [1]);
      kernel([7], [1]);
      kernel([8], [1]);
      await expectError(() => gpu.finish(), /Index 7/);
      expect([await gpu.finish(), await sound], [undefined, [1]]);
    },
  },
  {
    name: 'prepare compiles, runs nothing, and rejects for a fault in the source',
    async run({ gpu, mode, settings, expect, expectError }) {
      const kernel = gpu.createKernel(doubled, { ...settings, output: [2], pipeline: true });
      await kernel.prepare([1, 2]);
      expect([kernel.built, kernel.texture], [true, null]);
      await interceptEverywhere(
        mode === 'webgpu' ? 'createShaderModule' : 'linkProgram',
        () => expect('linked again', 'ready'),
        async () => expect(await (await kernel([3, 4])).toArray(), [6, 8]),
      );
      await expectError(
        () => gpu.createKernel('function () { return missing; }', { output: [1] }).prepare(),
        /'missing'/,
      );
    },
  },
  {
    name: 'read gives the values as they were at the call, flat, in a destination of the right kind',
    async run({ gpu, settings, expect, expectError }) {
      const m = gpu.deviceArray('int', 2, 3);
      const count = gpu
        .createKernel('function (k) { return k + 3 * this.thread.y + this.thread.x; }', settings)
        .into(m);
      const destination = new Int32Array(6);
      count(0);
      const reads = [m.transpose().read()];
      count(10);
      reads.push(m.read(destination));
      m[0][0] = -1;
      expect(await Promise.all(reads), [
        [0, 3, 1, 4, 2, 5],
        [10, 11, 12, 13, 14, 15],
      ]);
      expect([(await reads[1]) === destination, await m[0].toArray()], [true, [-1, 11, 12]]);
      for (const wrong of [new Int32Array(5), new Float32Array(6), []])
        await expectError(() => m.read(wrong), /The destination must be .*Int32Array/);
    },
  },
  {
    name: 'write takes flat or nested values, or those of a device, and a bad source changes nothing',
    async run({ gpu, settings, expect, expectError }) {
      const m = gpu.deviceArray('int', 2, 2);
      await gpu.createKernel('function () { return 7; }', settings).into(m)();
      m.slice(null, 1).write([1.5, -2]);
      expectError(() => m.write([1, 2, 3]), /shape \[3\] does not fit the shape \[2, 2\]/);
      expectError(() => m.write([1, 2, 3, 'four']), /item \[3\] is a string/);
      expect(
        (await m.toArray()).flatMap((row) => [...row]),
        [7, 1, 7, -2],
      );
      expect((await m.write(m.transpose()).toArray())[1], [1, -2]);
      expect(await m.write([Float32Array.of(1, 2), [3, 4]]).sum(), 10);
    },
  },
  {
    name: 'read does not wait for the GPU',
    variants: ['webgl2'],
    async run({ gpu, expect }) {
      const m = gpu.createKernel('function () { return 7; }').into(gpu.deviceArray('float', 2))();
      const toBufferOnly = (read, ...args) => (expect(args[6], 0), read(...args));
      expect(await interceptEverywhere('readPixels', toBufferOnly, () => m.read()), [7, 7]);
    },
  },
  {
    name: 'rows are checked even if the first is empty, or if only their length is read',
    async run({ gpu, settings, expect, expectError }) {
      const width = gpu.createKernel('function (m) { return m[1].length; }', { ...settings, output: [1] });
      expect(await width([[1], [2]]), [1]);
      for (const first of [[], [1]]) await expectError(() => width([first, [1, 2]]), /Argument 'm'.*ragged/);
    },
  },
  {
    name: 'a buffer that can be resized is read, and one that was transferred is refused by name',
    async run({ gpu, settings, expect, expectError }) {
      const kernel = gpu.createKernel(doubled, { ...settings, output: [1] });
      expect(
        await kernel(new Float32Array(new ArrayBuffer(1 << 16, { maxByteLength: 1 << 20 })).fill(1)),
        [2],
      );
      const gone = Float32Array.of(1);
      structuredClone(gone, { transfer: [gone.buffer] });
      for (const value of [gone, [gone]]) await expectError(() => kernel(value), /'values'.*detached/);
    },
  },
  {
    name: 'null is no undefined, whatever came before',
    async run({ gpu, settings, expect, expectError }) {
      const kernel = gpu.createKernel('function (a = 5) { return a; }', {
        ...settings,
        output: [1],
        verify: true,
      });
      expect(await kernel(undefined), [5]);
      await expectError(() => kernel(null), /'a' is null/);
    },
  },
  {
    name: 'combineKernels keeps the earlier results of a pipeline kernel',
    async run({ gpu, settings, expect }) {
      const add = gpu.createKernel('function (a, b) { return a[0] + b[0]; }', {
        ...settings,
        output: [1],
        pipeline: true,
      });
      expect(await gpu.combineKernels(add, (a, b) => add(add(a, a), add(b, b)))([1], [20]), [42]);
    },
  },
  {
    name: 'an exported kernel checks items, lengths and missing arguments as a live one does',
    async run({ gpu, settings, expect, expectError }) {
      const source = 'function (a, m, k = 2) { return a[0] * k + m.length; }';
      const samples = [[true, 0], [[1], [2]], undefined];
      const standalone = exported(gpu.createKernel(source, { ...settings, output: [1] }), ...samples);
      expect(await standalone(...samples), [4]);
      await expectError(() => standalone([1, null], ...samples.slice(1)), /^a: item \[1\] is null/);
      await expectError(() => standalone([1, 0], [[1]], undefined), /^m must be/);
      await expectError(() => standalone([1, 0], [[1], []], undefined), /ragged/);
      await expectError(() => standalone(...samples.slice(0, 2), 3), /argument 3 must be undefined/);
    },
  },
  {
    name: 'a pipeline may span two contexts',
    variants: ON_WEBGL,
    needs: ['dom'],
    async run({ gpu, settings, expect }) {
      const here = gpu.createKernel(doubled, { ...settings, output: [2] });
      const there = gpu.createKernel(doubled, {
        ...settings,
        output: [2],
        canvas: document.createElement('canvas'),
      });
      const pipeline = gpu.createPipeline((u) => [here(there(here(u))), there(u)]);
      for (const k of [1, 2])
        expect(await pipeline([k, 0]), [
          [8 * k, 0],
          [2 * k, 0],
        ]);
    },
  },
  {
    name: 'reads into one buffer land in order, and finish waits for them',
    async run({ gpu, settings, expect }) {
      const array = gpu.deviceArray('float', 2);
      const fill = gpu.createKernel('function (k) { return k + this.thread.x; }', settings).into(array);
      const cells = new Float32Array(2);
      for (let round = 0; round < 10; round++) {
        for (const k of [round, round + 50]) {
          fill(k);
          array.read(cells);
        }
        array[0] = -1;
        array.toArray();
        array.read(cells);
        await gpu.finish();
        expect(cells, [-1, round + 51]);
      }
    },
  },
  {
    name: 'a read says what is wrong with its destination, and finish reports one that nobody awaited',
    draws: false,
    async run({ gpu, settings, expectError }) {
      const array = gpu.deviceArray('float', 2);
      await expectError(
        () => array.read(new Float64Array(2)),
        /Float32Array\(2\), but it is Float64Array\(2\)/,
      );
      array.read([0, 0]);
      await expectError(() => gpu.finish(), /must be a typed array \(Float32Array\), but it is an array/);
      if (!['webgpu', 'webgl2'].includes(gpu.createKernel(doubled, settings).backend)) return;

      const cells = new Float32Array(2);
      await gpu.createKernel(doubled, settings).into(array)([1, 2]);
      const read = array.read(cells);
      structuredClone(cells, { transfer: [cells.buffer] });
      await expectError(() => read, /destination was detached or resized/);
    },
  },
  {
    name: 'an array that a later argument deletes is an error, and never another array',
    draws: false,
    async run({ gpu, settings, expectError }) {
      const array = gpu.deviceArrayFrom([7, 8]);
      const at = Object.defineProperty([0, 1], 0, {
        get() {
          array.delete();
          gpu.deviceArrayFrom([100, 200]);
          return 0;
        },
      });
      const kernel = gpu.createKernel('function (a, at) { return a[at[this.thread.x]]; }', {
        ...settings,
        output: [2],
      });
      await expectError(() => kernel(array, at), /deleted while the arguments were being read/);
    },
  },
  {
    name: "a pipeline refuses another instance's array, as a call does",
    draws: false,
    async run({ gpu, GPU, mode, settings, expectError }) {
      const kernel = gpu.createKernel(doubled, { ...settings, output: [2] });
      const other = new GPU({ mode });
      const pipeline = gpu.createPipeline((a) => kernel(a));
      await expectError(
        () => pipeline(other.deviceArray('float', 2)),
        /a device array of another GPU instance/,
      );
      await other.destroy();
    },
  },
];
