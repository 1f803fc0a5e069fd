// On WebGPU work is queued before anyone knows whether earlier work succeeded. No failure may leave stale values.
import { doubled } from './support/api.js';
import { times } from './support/array-model.js';
import { callsOf, loseDevice, onWebGpu, replacing, withOwnDevice } from './support/webgpu.js';

const lookUp = 'function (at, v) { return v[at[this.thread.x]]; }';

/** Each runs an action while the device fails in one way, and has the words that its errors must have. */
const FAILURES = [
  {
    what: 'a validation error',
    words: /WebGPU refused the work/,
    during: (action) =>
      replacing(
        GPUDevice.prototype,
        'createBindGroup',
        (create, given) => create({ ...given, entries: [] }),
        action,
      ),
  },
  {
    what: 'a lack of memory',
    words: /WebGPU refused the work: Not enough memory/,
    during: (action) =>
      replacing(
        GPUDevice.prototype,
        'popErrorScope',
        (pop) => pop().then(() => ({ message: 'Not enough memory' })),
        action,
      ),
  },
  {
    what: 'an exception',
    words: /WebGPU refused the work: No encoder/,
    during: (action) =>
      replacing(
        GPUDevice.prototype,
        'createCommandEncoder',
        () => {
          throw new Error('No encoder');
        },
        action,
      ),
  },
];

const casesOf = ({ what, words, during }) => [
  {
    name: `${what} rejects the call, and loses nothing that the host held`,
    async run({ gpu, expect, expectError }) {
      const source = 'function (k) { return k * this.constants.table[this.thread.x]; }';
      const table = times(100, (i) => i);
      const kernel = gpu.createKernel(source, { output: [100], constants: { table } });
      const m = gpu.deviceArrayFrom(table);
      await during(() => expectError(() => kernel(2), words));
      await during(() => expectError(() => kernel.into(m)(2), words));
      expect([m[99], await m.sum(), await kernel(3)], [99, 4950, table.map((i) => 3 * i)]);
    },
  },
  {
    name: `${what} in a call that did not wait spoils all that is computed from its result`,
    async run({ gpu, expect, expectError }) {
      const [first, second] = times(2, () => gpu.createKernel(doubled, { output: [2], pipeline: true }));
      for (let i = 0; i < 4; i++) await second(await first([1, 2]));
      const spoiled = await during(() => first([3, 4]));
      const derived = second(spoiled).then((result) => result.toArray());
      await expectError(() => derived, words);
      await expectError(() => spoiled.toArray(), words);
      await expectError(() => gpu.finish(), words);
      await gpu.finish();
      expect(await (await second(await first([5, 6]))).toArray(), [20, 24]);
    },
  },
];

export default onWebGpu([
  ...FAILURES.flatMap(casesOf),
  {
    name: 'a shader that the device refuses rejects with its reason, and is tried again',
    async run({ gpu, expect, expectError }) {
      const kernel = gpu.createKernel('function () { return 31.5 + this.thread.x; }', { output: [2] });
      const garble = (create, { code }) =>
        create({ code: code.replace('fn main', 'fn main(nonsense) fn other') });
      await replacing(GPUDevice.prototype, 'createShaderModule', garble, async () => {
        await expectError(() => kernel.prepare(), /refused the work.*(parsing|expected)/is);
        await expectError(kernel, /refused the work/);
      });
      expect(await kernel(), [31.5, 32.5]);
    },
  },
  {
    name: 'a fault costs no second run, and names the first cell that had one',
    async run({ gpu, expect, expectError }) {
      const source = 'function (at, v) { const { x, y, z } = this.thread; return v[at[z][y][x]]; }';
      const kernel = gpu.createKernel(source, { output: [37, 50, 9], checkBounds: true });
      const indexAt = (x, y, z) => (z * 50 + y > 321 || (z * 50 + y === 321 && x > 17) ? -1234.5 - x : 1);
      const at = times(9, (z) => times(50, (y) => times(37, (x) => indexAt(x, y, z))));
      const call = () =>
        expectError(() => kernel(at, [5, 6]), /Index -1252(\.5)? .*'v' in thread x = 18, y = 21, z = 6/);
      await call();
      expect((await callsOf(GPUComputePassEncoder.prototype, 'dispatchWorkgroups', call)).length, 1);
    },
  },
  {
    name: 'a fault leaves the target and the last result as they were, and fails what was queued on its own',
    async run({ gpu, expect, expectError }) {
      const kernel = gpu.createKernel(lookUp, { output: [2], pipeline: true, checkBounds: true });
      const plain = gpu.createKernel(doubled, { output: [2] });
      const m = gpu.deviceArray('float', 2);
      const [good, bad, values] = [
        [1, 0],
        [0, 9],
        [5, 6],
      ];
      const result = await kernel(good, values);
      const outcomes = await Promise.allSettled([
        kernel.into(m)(good, values),
        kernel.into(m)(bad, values),
        plain(m),
        kernel(bad, values),
        plain(result),
        kernel(bad, values),
      ]);
      expect(
        outcomes.map(({ value, reason }) => reason?.message ?? (value === m || value)),
        [true, /Index 9/, [12, 10], /Index 9/, /an earlier call failed/, /Index 9/],
      );
      expect(
        [await result.toArray(), await m.toArray()],
        [
          [6, 5],
          [6, 5],
        ],
      );
      void kernel(bad, values);
      await expectError(() => gpu.finish(), /Index 9/);
    },
  },
  {
    name: 'an array goes back to the copy that the host had, however many writes in a row fail',
    async run({ gpu, expect, expectError }) {
      const m = gpu.deviceArrayFrom([1, 2]);
      const write = gpu.createKernel(doubled).into(m);
      await write(m);
      await m.read();
      const [{ words, during }] = FAILURES;
      await during(() => Promise.all(times(3, () => expectError(() => write(m), words))));
      expect(await m.toArray(), [2, 4]);
    },
  },
  {
    name: 'a call on a failed result rejects even when all is warm, and spares the other arrays that it reads',
    async run({ gpu, expect, expectError }) {
      const kernel = gpu.createKernel(lookUp, { output: [2], pipeline: true, checkBounds: true });
      const add = gpu.createKernel('function (a, b) { return a[this.thread.x] + b[this.thread.x]; }', {
        output: [2],
        pipeline: true,
      });
      const m = gpu.deviceArray('float', 2);
      await gpu.createKernel('function () { return 7; }').into(m)();
      const result = await kernel([0, 1], [5, 6]);
      let sum;
      for (let i = 0; i < 4; i++) {
        m[0] = 1;
        [, sum] = await Promise.all([kernel([0, 1], [5, 6]), add(result, m)]);
      }
      m[0] = 2;
      await Promise.all([
        expectError(() => kernel([0, 9], [5, 6]), /Index 9/),
        expectError(() => add(result, m), /an earlier call failed/),
      ]);
      expect(
        [await m.toArray(), await sum.toArray()],
        [
          [2, 7],
          [6, 13],
        ],
      );
    },
  },
  {
    name: 'a combined kernel waits for the writes within it',
    async run({ gpu, expect, expectError }) {
      const twice = gpu.createKernel(doubled, { output: [2] });
      const write = gpu.createKernel(lookUp, { checkBounds: true }).into(gpu.deviceArray('float', 2));
      const combined = gpu.combineKernels(twice, (at) => twice(write(at, [5, 6])));
      expect(await combined([1, 0]), [12, 10]);
      await expectError(() => combined([1, 9]), /Index 9/);
    },
  },
  {
    name: 'after a lost device, results are gone, and kernels, constants and mirrors come back',
    async run({ gpu, expect, expectError }) {
      const source = 'function (v) { return v[this.thread.x] + this.constants.table[this.thread.x]; }';
      const table = times(100, (i) => i);
      const kernel = gpu.createKernel(source, {
        output: [100],
        pipeline: true,
        immutable: true,
        constants: { table },
      });
      const m = gpu.deviceArrayFrom(table);
      const result = await kernel(m);
      const { device } = gpu.context;
      device.destroy();
      await Promise.all([expectError(() => result.toArray(), /lost/), device.lost]);
      await expectError(() => kernel(result), /'v'.*lost with the WebGPU device/);
      expect(
        await (await kernel(m)).toArray(),
        table.map((i) => 2 * i),
      );
      expect(gpu.context.device === device, false);
    },
  },
  {
    name: "a caller's device that is lost stays lost, and the host keeps what it held",
    run: ({ GPU, expect, expectError }) =>
      withOwnDevice(GPU, async (gpu, device) => {
        const kernel = gpu.createKernel(doubled, { output: [2] });
        const m = gpu.deviceArrayFrom([1, 2]);
        expect(await kernel(m), [2, 4]);
        device.destroy();
        await device.lost;
        await expectError(() => kernel(m), /device was lost/);
        await expectError(() => kernel.into(m)(m), /device was lost/);
        await expectError(() => kernel.setPipeline(true)(m), /device was lost/);
        expect(await m.toArray(), [1, 2]);
      }),
  },
  {
    name: 'with no adapter, WebGPU is not available and a call says why',
    async run({ gpu, GPU, expect, expectError }) {
      await loseDevice(gpu);
      const kernel = gpu.createKernel(doubled, { output: [1] });
      await replacing(
        Object.getPrototypeOf(navigator.gpu),
        'requestAdapter',
        async () => null,
        async () => {
          expect([GPU.isWebGPUSupported, await GPU.isWebGPUAvailable()], [true, false]);
          await expectError(() => kernel([1]), /WebGPU cannot run here: it has no adapter/);
        },
      );
      expect(await kernel([1]), [2]);
    },
  },
]);
