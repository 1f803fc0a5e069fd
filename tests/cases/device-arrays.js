// Making, viewing, writing and reducing device arrays. device-array-model.js has the random cases.
import { mirrored, ON_GPU, ON_WEBGL, WIDE } from './support/api.js';
import { Model, nested, times } from './support/array-model.js';
import { interceptEverywhere } from './support/webgl.js';

const NARROW = ['webgl', 'unsigned'];

function plusOne(a) {
  return a[this.thread.x] + 1;
}

function position() {
  return this.thread.x;
}

/** How often `action` calls each of these methods, on any WebGL context. */
function countCalls(names, action) {
  const prototypes = [globalThis.WebGLRenderingContext, globalThis.WebGL2RenderingContext].map(
    (c) => c.prototype,
  );
  const counts = names.map(() => 0);
  const undo = prototypes.flatMap((prototype) =>
    names.map((name, i) => {
      const method = prototype[name];
      prototype[name] = function (...args) {
        counts[i]++;
        return method.apply(this, args);
      };
      return () => (prototype[name] = method);
    }),
  );
  try {
    action();
  } finally {
    for (const step of undo) step();
  }
  return counts;
}

export default [
  {
    name: 'a device array describes itself, iterates and prints',
    draws: false,
    run({ gpu, GPU, expect }) {
      const m = gpu.deviceArray(' uint[2] [3]', 'F');
      expect(m, { type: 'uint', shape: [2, 3], strides: [1, 2], order: 'F', length: 2 });
      expect([m.transpose().order, m instanceof GPU.DeviceArray], ['C', true]);
      m[1][2] = 7.9;
      expect(Array.from(m, (row) => [...row]).flat(), [0, 0, 0, 0, 0, 7]);
      expect([String(m), JSON.stringify(m.slice(null, 2))], ['uint[2][3] [[0, 0, 0], [0, 0, 7]]', '[0,7]']);
      expect(
        `${gpu.deviceArrayFrom(times(100, (i) => i / 10))}`,
        'float[100] [0, 0.1, 0.2, …, 9.7, 9.8, 9.9]',
      );
      expect(gpu.deviceArray('float', [4, 5]).shape, [4, 5]);
    },
  },
  {
    name: 'data gives its type, and a flat list fills a shape in the order of the storage',
    draws: false,
    async run({ gpu, GPU, expect }) {
      const sources = [[1], new Float64Array(1), new Int8Array(1), new Uint16Array(1), [new Int32Array(1)]];
      expect(
        sources.map((data) => gpu.deviceArrayFrom(data).type),
        ['float', 'float', 'int', 'uint', 'int'],
      );
      const flat = Int32Array.of(1, 2, 3, 4, 5, 6);
      expect(await gpu.deviceArrayFrom(flat, { shape: [2, 3] })[1].toArray(), [4, 5, 6]);
      expect(await gpu.deviceArrayFrom(flat, { type: 'float[2][3]', order: 'F' })[1].toArray(), [2, 4, 6]);
      expect(await gpu.deviceArrayFrom(GPU.input(flat, [3, 2]), { order: 'F' })[1].toArray(), [4, 5, 6]);
      const copy = gpu.deviceArrayFrom(flat);
      flat[0] = (await copy.toArray())[1] = 9;
      expect([copy[0], copy[1]], [1, 2]);
    },
  },
  {
    name: 'a pipeline result or a view becomes a device array of its own',
    async run({ gpu, mode, settings, expect }) {
      const options = { ...settings, output: [7, 5], pipeline: true };
      const texture = await gpu.createKernel(
        'function () { return 10 * this.thread.y + this.thread.x + 0.5; }',
        options,
      )();
      const [m, whole] = [{}, { type: 'int', order: 'F' }].map((given) =>
        gpu.deviceArrayFrom(texture, given),
      );
      const corner = gpu.deviceArrayFrom(whole.slice([3], [5]).transpose());
      whole[4][6] = 0;
      expect(await m.toArray(), await texture.toArray());
      expect([whole.strides, await whole[3].toArray()], [[1, 5], times(7, (x) => 30 + x)]);
      expect([corner.type, ...(await mirrored(corner, mode)).toJSON().flat()], ['int', 35, 45, 36, 46]);
      const pairs = await gpu.createKernel('function () { return [this.thread.x, -1]; }', {
        ...options,
        output: [3],
      })();
      expect(await gpu.deviceArrayFrom(pairs).sum(0).toArray(), [3, -3]);
    },
  },
  {
    name: 'a device array as a constant is read as it is on each call',
    async run({ gpu, settings, expect }) {
      const [weights, out] = [gpu.deviceArrayFrom([1, 2, 3]), gpu.deviceArray('int', 3)];
      const source = 'function () { return this.constants.gain * this.constants.weights[this.thread.x]; }';
      const kernel = gpu.createKernel(source, { ...settings, output: [3], constants: { weights, gain: 2 } });
      expect(
        [await kernel(), await (await kernel.into(out)()).toArray()].flatMap((row) => [...row]),
        [2, 4, 6, 2, 4, 6],
      );
      weights[1] = 5;
      kernel.setConstants({ weights, gain: 3 });
      expect(await (await kernel.into(out)()).toArray(), [3, 15, 9]);
    },
  },
  {
    name: 'pipelines, saved kernels and verify take device arrays',
    async run({ gpu, settings, expect, expectError }) {
      const m = gpu.deviceArrayFrom(
        nested([2, 3], (y, x) => 10 * y + x),
        { type: 'int', order: 'F' },
      );
      const source =
        'function (a, b) { return a[this.thread.x] + b[this.thread.x] + this.constants.m[1][0]; }';
      const add = gpu.createKernel(source, { ...settings, output: [3], constants: { m }, verify: true });
      expect(await add(m[0], m[1]), [20, 22, 24]);
      expect(await gpu.createPipeline((a) => add(add(a, a), a))(m[1]), [50, 53, 56]);
      await expectError(
        gpu.createPipeline(() => m.filter(m)),
        /cannot record filter/,
      );
      expect(await gpu.createKernel(JSON.parse(JSON.stringify(add.toJSON())))(m[0], m[0]), [10, 12, 14]);
    },
  },
  {
    name: 'a large view that is reversed, stepped, transposed or one cell thick is written exactly',
    async run({ gpu, settings, expect }) {
      const source =
        'function () { return 1 + this.thread.x + 100 * this.thread.y + 10000 * this.thread.z; }';
      const kernel = gpu.createKernel(source, settings);
      const [cube, model] = [gpu.deviceArray('float', 7, 41, 37), Model.zeros('float', [7, 41, 37])];
      const cuts = [
        [
          [6, 0, -2],
          [1, 40, 1],
          [35, 2, -3],
        ],
        [
          [3, 4, 1],
          [40, 1, -1],
          [1, 36, 1],
        ],
      ];
      for (const cut of cuts) {
        const view = model.slice(cut).transpose();
        nested(view.shape, (z, y, x) => view.set([z, y, x], 1 + x + 100 * y + 10000 * z));
        await kernel.into(cube.slice(...cut).transpose())();
        expect(await cube.toArray(), model.toArray());
      }
    },
  },
  {
    name: 'a scatter of more cells than go at once lets the later write win',
    async run({ gpu, settings, expect }) {
      const a = gpu.deviceArray('int', 1001);
      const kernel = gpu.createKernel(position, settings);
      await kernel.into(a, { at: [times(40 * 1001, (x) => x % 1001)] })();
      await kernel.into(a, { at: [[]] })();
      expect(
        await a.toArray(),
        times(1001, (i) => 39 * 1001 + i),
      );
    },
  },
  {
    name: 'indices that a kernel computed can drive a scatter',
    async run({ gpu, mode, settings, expect }) {
      const m = gpu.deviceArrayFrom(nested([3, 4], (y, x) => (x === y + 1 ? 9 : 1)));
      await gpu.createKernel(position, settings).into(m, { at: [[0, 1, 2], m.argmax(1).index] })();
      expect((await mirrored(m, mode)).toJSON().flat(), [1, 0, 1, 1, 1, 1, 1, 1, 1, 1, 1, 2]);
    },
  },
  {
    name: 'all 32 bits survive every way of writing and reducing',
    variants: WIDE,
    async run({ gpu, mode, expect }) {
      for (const [Cells, base] of [
        [Int32Array, -(2 ** 31)],
        [Int32Array, 2 ** 31 - 5000],
        [Uint32Array, 2 ** 32 - 5000],
      ]) {
        const want = Cells.from({ length: 4999 }, (_, i) => base + ((i * 7) % 4999));
        const a = gpu.deviceArrayFrom(want);
        const reverse = gpu.createKernel('function (a) { return a[a.length - 1 - this.thread.x]; }');
        for (const [start, stop] of [
          [0, 4999],
          [3, 4000],
          [5, 50],
        ]) {
          await reverse.into(a.slice([start, stop]))(a.slice([start, stop]));
          want.subarray(start, stop).reverse();
        }
        expect(await a.toArray(), want);
        expect(
          [await a.min(), (await a.argmax()).value, (await a.argmax()).index],
          [base, base + 4998, want.indexOf(base + 4998)],
        );
        const sum = 4999 * base + (4998 * 4999) / 2;
        const [along, running] = [await mirrored(a.sum(0), mode), await mirrored(a.cumsum(), mode)];
        expect([await a.sum(), along[0], running[4998]], [sum, ...Cells.of(sum, sum)]);
      }
    },
  },
  {
    name: 'WebGL1 refuses whole numbers that it cannot hold, and the target keeps its contents',
    variants: NARROW,
    run({ gpu, settings, expect, expectError }) {
      const a = gpu.deviceArrayFrom(Int32Array.of(5, 2 ** 24 - 1, 2 ** 24 - 2));
      expectError(() => gpu.deviceArrayFrom(Int32Array.of(2 ** 24 + 1)), /16777217 would lose bits/);
      expectError(() => (a[0] = -(2 ** 25)), /would lose bits/);
      expectError(() => gpu.createKernel(plusOne, settings).into(a)(a), /would lose bits/);
      expectError(() => a.cumsum(), /would lose bits/);
      expectError(() => a.sum(0), /would lose bits/);
      expect([...a, a.max(), a.sum()], [5, 2 ** 24 - 1, 2 ** 24 - 2, 2 ** 24 - 1, 2 ** 25 + 2]);
    },
  },
  {
    name: 'a sum of many whole numbers is exact',
    async run({ gpu, expect }) {
      const values = Int32Array.from({ length: 70001 }, (_, i) => (i % 5 ? 16777215 - i : -i));
      expect(
        await gpu.deviceArrayFrom(values).sum(),
        values.reduce((a, b) => a + b),
      );
    },
  },
  {
    name: 'infinities are values like any other',
    async run({ gpu, expect }) {
      const a = gpu.deviceArrayFrom([-Infinity, -Infinity, -Infinity, Infinity, 2]);
      expect(
        [await a.slice([0, 3]).argmax(), await a.argmax()],
        [
          { value: -Infinity, index: 0 },
          { value: Infinity, index: 3 },
        ],
      );
    },
  },
  {
    name: 'the first NaN wins a minimum or a maximum',
    variants: WIDE,
    async run({ gpu, expect }) {
      const m = gpu.deviceArrayFrom(nested([2, 100], (y, x) => (y === 1 && x % 40 === 37 ? NaN : x)));
      expect(
        [await m.argmax(), await m.argmin()],
        Array(2).fill({ value: NaN, index: 137, coordinates: [1, 37] }),
      );
      expect(
        [await m.max(1).toArray(), await m.argmin(1).index.toArray()],
        [
          [99, NaN],
          [0, 37],
        ],
      );
    },
  },
  {
    name: 'host writes cost one upload, and kernels and new offsets neither a readback nor a shader',
    variants: ON_WEBGL,
    run({ gpu, settings, expect }) {
      const m = gpu.deviceArray('float', 64, 64);
      const kernel = gpu.createKernel(plusOne, settings);
      const part = (i) => m[i].slice([i, i + 40]);
      const [uploads] = countCalls(['texSubImage2D'], () => {
        nested([64, 64], (i, j) => (m[i][j] = j));
        kernel.into(part(0))(part(0));
      });
      const later = countCalls(['texSubImage2D', 'readPixels', 'compileShader'], () => {
        for (let i = 1; i < 20; i++) kernel.into(part(i))(part(i));
      });
      const [readsForOneWrite] = countCalls(['readPixels'], () => {
        m[3][3] = 100;
        kernel.into(part(3))(part(3));
      });
      const [reads] = countCalls(['readPixels'], () =>
        expect([m[3][3], m[19][58], m[19][59]], [101, 59, 59]),
      );
      expect([uploads, ...later, readsForOneWrite, reads], [1, 0, 0, 0, 0, 1]);
    },
  },
  {
    name: 'a texture becomes a device array with no readback',
    variants: ON_GPU,
    async run({ gpu, mode, settings, expect }) {
      const texture = await gpu.createKernel(position, { ...settings, output: [300], pipeline: true })();
      let reads = 0;
      const sums = await interceptEverywhere(
        mode === 'webgpu' ? 'mapAsync' : 'readPixels',
        (read, ...args) => (reads++, read(...args)),
        () => gpu.deviceArrayFrom(texture).cumsum(),
      );
      expect(reads, 0);
      expect((await mirrored(sums, mode))[299], (299 * 300) / 2);
    },
  },
];
