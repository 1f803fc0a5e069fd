// What WebGPU does that no other backend must: the queue, limits, and sharing with a renderer.
import { canvasOf, doubled, picture } from './support/api.js';
import { nested, times } from './support/array-model.js';
import { callsOf, contentsOf, loseDevice, onWebGpu, replacing, withOwnDevice } from './support/webgpu.js';

const plusOne = 'function (v) { return v[this.thread.x] + 1; }';

/** A kernel that adds up `count` lists. */
function sumOf(gpu, count, length) {
  const names = times(count, (i) => `a${i}`);
  const terms = names.map((name) => `${name}[this.thread.x]`);
  return gpu.createKernel(`function (${names}) { return ${terms.join(' + ')}; }`, { output: [length] });
}

function pixelsOn(canvas) {
  const context = new OffscreenCanvas(canvas.width, canvas.height).getContext('2d');
  context.drawImage(canvas, 0, 0);
  return context.getImageData(0, 0, canvas.width, canvas.height).data;
}

export default onWebGpu([
  {
    name: 'WebGPU says that it is there, and its kernels and results say what they are',
    async run({ gpu, GPU, expect }) {
      expect([GPU.isWebGPUSupported, await GPU.isWebGPUAvailable()], [true, true]);
      const kernel = gpu.createKernel('function () { return [1, 2, 3]; }', { output: [2], pipeline: true });
      const result = await kernel();
      expect([gpu.Kernel, kernel.kernel.constructor.mode], [GPU.WebGPUKernel, 'webgpu']);
      expect(kernel, { backend: 'webgpu', asyncMode: true, returnType: 'Array(3)' });
      expect([result instanceof GPU.WebGPUBufferResult, result instanceof GPU.Texture], [true, true]);
      expect(result, { type: 'WebGPUBuffer', componentCount: 3, output: [2], texture: null });
      expect(kernel.explain(), { backend: 'webgpu', code: /@compute/ });
      expect(new GPU({ mode: 'cpu' }).createKernel(kernel.toJSON()).asyncMode, false);
    },
  },
  {
    name: 'calls read their arguments at once and keep their order, even before the device has opened',
    needs: ['dom'],
    async run({ gpu, expect }) {
      await loseDevice(gpu);
      const [values, canvas] = [Float32Array.from(times(100, (i) => i)), canvasOf(picture(3, 1))];
      const m = gpu.deviceArray('float', 100);
      const add = gpu.createKernel(plusOne, { output: [100] });
      const red = gpu.createKernel('function (p) { return p[0][this.thread.x].r * 255; }', { output: [3] });
      const early = [add(values), red(canvas), add.into(m)(values), m.sum()];
      values.fill(-5);
      canvas.getContext('2d').clearRect(0, 0, 3, 1);
      m[0] = 1000;
      void add.into(m)(m);
      const [first, reds, target, sum] = await Promise.all(early);
      expect([first, reds, target === m, sum], [times(100, (i) => i + 1), [0, 10, 20], true, 5050]);
      expect(await m.read(), [1001, ...times(99, (i) => i + 3)]);
    },
  },
  {
    name: 'results are chained with nothing read back, and no shader is compiled while the page waits',
    async run({ gpu, expect }) {
      const step = gpu.createKernel(plusOne, { output: [300], pipeline: true });
      let state = new Float32Array(300);
      const chain = async () => {
        for (let i = 0; i < 600; i++) state = await step(state);
      };
      expect(await callsOf(GPUDevice.prototype, 'createComputePipeline', chain), []);
      expect(await callsOf(GPUBuffer.prototype, 'mapAsync', chain), []);
      expect(await callsOf(GPUDevice.prototype, 'createBuffer', chain), []);
      expect(
        await state.toArray(),
        times(300, () => 1800),
      );
    },
  },
  {
    name: 'a large result stays whole, however late a timer fires',
    async run({ gpu, expect }) {
      const kernel = gpu.createKernel('function () { return 1.1; }', { output: [1 << 16] });
      const results = [];
      const late = (setTimeout, action, delay, ...rest) => setTimeout(action, delay + 20, ...rest);
      await replacing(globalThis, 'setTimeout', late, async () => {
        for (let i = 0; i < 40; i++) results.push(await kernel());
      });
      expect(
        results.map((result) => result[0]),
        times(40, () => Math.fround(1.1)),
      );
    },
  },
  {
    name: 'an exported kernel keeps the order of calls and reads that are not awaited',
    async run({ gpu, expect }) {
      const source = gpu.createKernel(plusOne, { output: [2], pipeline: true }).toString([0, 0]);
      const step = new Function(`return ${source}`)()({ device: gpu.context.device });
      const state = await step([0, 10]);
      const reads = times(3, () => (step(state), state.toArray()));
      expect(await Promise.all(reads), [
        [2, 12],
        [3, 13],
        [4, 14],
      ]);
    },
  },
  {
    name: 'after prepare, a call compiles nothing',
    async run({ gpu, expect }) {
      await loseDevice(gpu);
      const kernel = gpu.createKernel(doubled, { output: [3] });
      await kernel.prepare([0, 0, 0]);
      const call = async () => expect(await kernel([1, 2, 3]), [2, 4, 6]);
      expect(await callsOf(GPUDevice.prototype, 'createShaderModule', call), []);
    },
  },
  {
    name: 'a recorded pipeline is one command buffer, whatever it uploads and checks on the way',
    async run({ gpu, expect, expectError }) {
      const source = 'function (sums, at, v) { return sums[this.thread.x] + v[at[this.thread.x]]; }';
      const add = gpu.createKernel(source, { output: [100], checkBounds: true });
      const pipeline = gpu.createPipeline((at, ...lists) => {
        let sums = lists[0];
        for (let i = 0; i < 40; i++)
          sums = add(sums, i < 30 ? times(100, (x) => x) : at, lists[i % lists.length]);
        return sums;
      });
      const [at, lists] = [times(100, () => 7), [1, 2, 3, 4].map((k) => times(100, () => k))];
      const run = async () =>
        expect(
          await pipeline(at, ...lists),
          times(100, () => 101),
        );
      await run();
      const submissions = await callsOf(GPUQueue.prototype, 'submit', run);
      expect(submissions.flat(2).length, 1);
      expect(pipeline, { executorKind: 'fused-encoder', backend: 'webgpu', fallbackReason: null });
      await expectError(
        () => pipeline(at.with(60, 100), ...lists),
        /Index 100 is out of bounds for 'v' in thread x = 60/,
      );
    },
  },
  {
    name: 'a grid of over 65,535 workgroups along either axis is computed whole',
    async run({ gpu, expect }) {
      const length = 64 * 65535 + 77;
      const m = gpu.deviceArray('int', length);
      const lines = [
        [m, 'x'],
        [gpu.deviceArray('int', length, 1), 'y'],
      ];
      for (const [target, axis] of lines) {
        await gpu
          .createKernel(`function () { return this.thread.${axis}; }`, { widen: false })
          .into(target)();
        expect([await target.sum(), await target.max()], [(length * (length - 1)) / 2, length - 1]);
      }
    },
  },
  {
    name: 'a product whose loads a workgroup may share is right at every edge',
    async run({ gpu, expect }) {
      function product(a, b, first, end) {
        let sum = 0;
        for (let i = first; i < end; i++) sum += a[this.thread.y][i] * b[i][this.thread.x];
        return sum;
      }
      const [width, height, depth] = [517, 259, 75];
      const a = nested([height, depth], (y, i) => ((3 * y + i) % 7) - 3);
      const b = nested([depth, width], (i, x) => ((5 * x + i * i) % 11) - 5);
      const fromStart = String(product).replace('let i = first', 'let i = 0');
      for (const [source, first, end] of [
        [product, 3, 75],
        [product, 9, 4],
        [fromStart, 0, 75],
        [fromStart, 0, 31],
      ]) {
        const cell = (y, x) => product.call({ thread: { x, y } }, a, b, first, end);
        expect(
          await gpu.createKernel(source, { output: [width, height] })(a, b, first, end),
          nested([height, width], cell),
        );
      }
    },
  },
  {
    name: 'small arrays need no bindings, and too many large ones are refused with the numbers',
    run: ({ GPU, expect, expectError }) =>
      withOwnDevice(GPU, async (gpu) => {
        const lists = (count, length) => times(count, (k) => times(length, (i) => k + i));
        expect(
          await sumOf(gpu, 14, 50)(...lists(14, 50)),
          times(50, (i) => 91 + 14 * i),
        );
        await expectError(() => sumOf(gpu, 8, 5000)(...lists(8, 5000)), /needs 9 storage buffers.* binds 8/);
        expect((await sumOf(gpu, 7, 5000)(...lists(7, 5000)))[1], 28);
      }),
  },
  {
    name: 'our own device has the limits of its adapter, which hold even for a call made before it opened',
    async run({ gpu, expect, expectError }) {
      const { limits } = await navigator.gpu.requestAdapter();
      const most = limits.maxStorageBuffersPerShaderStage;
      await loseDevice(gpu);
      const lists = times(most, () => new Float32Array(5000).fill(1));
      const error = await expectError(() => sumOf(gpu, most, 5000)(...lists), /storage buffers/);
      expect([error.name, error.message], ['RangeError', new RegExp(`needs ${most + 1} .* binds ${most}`)]);
      expect((await sumOf(gpu, most - 1, 5000)(...lists.slice(1)))[0], most - 1);
      expect(gpu.context.device.limits.maxStorageBufferBindingSize, limits.maxStorageBufferBindingSize);
    },
  },
  {
    name: 'an array beyond the largest buffer is refused with both sizes',
    run: ({ GPU, expect, expectError }) =>
      withOwnDevice(GPU, async (gpu) => {
        const kernel = gpu.createKernel('function () { return 1; }', {
          output: [2 ** 25 + 4],
          dynamicOutput: true,
        });
        await expectError(kernel, /134217744 bytes.* holds 134217728/);
        expect(await kernel.setOutput([2])(), [1, 1]);
      }),
  },
  {
    name: "a renderer's device is shared, and finds results in their buffers",
    run: ({ GPU, expect, expectError }) =>
      withOwnDevice(GPU, async (gpu, device) => {
        expect([gpu.mode, gpu.context.device], ['webgpu', device]);
        expect(await new GPU({ context: device }).createKernel(doubled, { output: [1] })([4]), [8]);
        const source = 'function () { return 10 * this.thread.y + this.thread.x; }';
        const kernel = gpu.createKernel(source, { output: [3, 2], pipeline: true });
        const rows = await contentsOf(device, (await kernel()).buffer);
        expect(
          [rows.slice(0, 3), rows.slice(4, 7)],
          [
            [0, 1, 2],
            [10, 11, 12],
          ],
        );

        const m = gpu.deviceArray('int', 2, 3);
        const { buffer } = m;
        await kernel.into(m)();
        m[1][1] = -7;
        expect([m.buffer, m[1].buffer, m[1].offset], [buffer, buffer, 3]);
        await gpu.finish();
        expect((await contentsOf(device, buffer, Int32Array)).slice(0, 6), [0, 1, 2, 10, -7, 12]);
        expect(buffer.usage & GPUBufferUsage.VERTEX, GPUBufferUsage.VERTEX);

        await expectError(() => device.popErrorScope(), /./); // none of ours is left open
        await expectError(
          () => new GPU({ device, mode: 'cpu' }),
          /With a device, mode must be 'webgpu' or 'auto'/,
        );
        await expectError(() => new GPU({ device: {} }), /must be a GPUDevice/);
      }),
  },
  {
    name: 'results pass between instances, and to another backend only through toArray',
    async run({ gpu, GPU, expect, expectError }) {
      const options = { output: [2], pipeline: true };
      const [other, cpu, dev] = ['webgpu', 'cpu', 'dev'].map((mode) => new GPU({ mode }));
      const result = await other.createKernel(doubled, options)([1, 2]);
      expect(await gpu.createKernel(doubled, { output: [2] })(result), [4, 8]);
      const sharer = new GPU({ device: other.context.device });
      expect(await sharer.createKernel(doubled, { output: [2] })(result), [4, 8]);
      for (const instance of [cpu, dev])
        await expectError(() => instance.createKernel(doubled, options)(result), /await .*toArray/);
      await other.destroy();
    },
  },
  {
    name: 'cells are read one by one only after read, and any number are written without it',
    async run({ gpu, expect, expectError }) {
      const m = gpu.deviceArray('int', 3000);
      await gpu.createKernel('function () { return this.thread.x; }').into(m)();
      for (let i = 0; i < 3000; i += 2) m[i] = -i;
      m[2] = 77;
      await expectError(() => m[1], /await .*read\(\)/);
      expect(String(m), /int\[3000\] \(on the device/);
      await m.slice([0, 1]).read();
      expect([m[1], m.get(2), m[2998], m[2999]], [1, 77, -2998, 2999]);
    },
  },
  {
    name: 'indices that a kernel computed are checked and used on the device, and the later write wins',
    async run({ gpu, expect, expectError }) {
      const m = gpu.deviceArrayFrom(
        nested([5, 7], () => -1),
        { type: 'int' },
      );
      const rows = gpu.deviceArray('float', 1000);
      const columns = times(1000, (i) => i % 6);
      const fillRows = gpu.createKernel(
        'function (k, bad) { return this.thread.x === 700 ? bad : this.thread.x * k % 4; }',
      );
      const scatter = gpu
        .createKernel('function () { return this.thread.x; }')
        .into(m, { at: [rows, columns] });
      for (const bad of [5, -1, 0.5, NaN]) {
        void fillRows.into(rows)(3, bad);
        await expectError(scatter, new RegExp(`at\\[0\\]\\[700\\].*${bad}`));
      }
      expect(await m.sum(), -35);

      void fillRows.into(rows)(3, 4);
      await scatter();
      const want = nested([5, 7], () => -1);
      columns.forEach((column, i) => (want[i === 700 ? 4 : (i * 3) % 4][column] = i));
      expect(await m.toArray(), want);
    },
  },
  {
    name: 'the canvas has the latest picture once its call has resolved',
    needs: ['dom'],
    async run({ gpu, expect }) {
      const source = 'function (blue) { this.color(this.thread.x / 255, this.thread.y, blue, 0.5); }';
      const paint = gpu.createKernel(source, { output: [3, 2], graphical: true });
      const rows = (blue) => [255, 0].flatMap((green) => times(3, (x) => [x, green, blue, 255]).flat());
      await paint(1);
      const { canvas } = paint;
      expect([pixelsOn(canvas), await paint.getPixels()], [rows(255), rows(255)]);
      void paint(0.2);
      await paint(0);
      expect(pixelsOn(canvas), rows(0));
    },
  },
  {
    name: 'a GLSL function is refused by name',
    kernel: 'function () { return ease(0.5); }',
    output: [1],
    settings: { nativeFunctions: [{ name: 'ease', source: 'float ease(float t) { return t * t; }' }] },
    refuse: /'ease' is GLSL, which WebGPU cannot run/,
  },
]);
