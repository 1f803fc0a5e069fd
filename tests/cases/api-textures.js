// Pipeline results, and GPU.js's names for their kinds.
import { bytesOf, doubled, ON_GPU, ON_WEBGL } from './support/api.js';

const pipelined = (gpu, settings) => gpu.createKernel(doubled, { output: [3], pipeline: true, ...settings });

/** WebGPU has one name for every kind. */
const typeOn = (mode, type) => (mode === 'webgpu' ? 'WebGPUBuffer' : type);

const COPIES = [
  { rank: '', output: [5], read: 'v[x]', values: [1, 2, 3, 4, 5] },
  {
    rank: '2D',
    output: [3, 2],
    read: 'v[y][x]',
    values: [
      [1, 2, 3],
      [4, 5, 6],
    ],
  },
  {
    rank: '3D',
    output: [1, 2, 2],
    read: 'v[z][y][x]',
    values: [
      [[1], [2]],
      [[3], [4]],
    ],
  },
];

export default [
  {
    name: 'a call overwrites its last result, and a clone keeps it',
    async run({ gpu, settings, expect }) {
      const kernel = pipelined(gpu, settings);
      const result = await kernel([1, 2, 3]);
      const [clone, values] = [result.clone(), await result.toArray()];
      expect((await kernel([4, 5, 6])) === result, true);
      expect(
        [await result.toArray(), await clone.toArray(), values],
        [
          [8, 10, 12],
          [2, 4, 6],
          [2, 4, 6],
        ],
      );
      expect(await (await kernel(await kernel(result))).toArray(), [32, 40, 48]);
    },
  },
  {
    name: 'clearing or deleting a result leaves its clones, and the kernel, intact',
    async run({ gpu, settings, expect }) {
      const kernel = pipelined(gpu, settings);
      const result = await kernel([1, 2, 3]);
      const [cleared, kept] = [result.clone(), result.clone()];
      cleared.clear();
      result.delete();
      result.delete();
      expect(
        [await cleared.toArray(), await kept.toArray(), await (await kernel(kept)).toArray()],
        [
          [0, 0, 0],
          [2, 4, 6],
          [4, 8, 12],
        ],
      );
    },
  },
  {
    name: 'immutable results outlive later calls and their kernel',
    async run({ gpu, settings, expect }) {
      const kernel = pipelined(gpu, { ...settings, immutable: true });
      const first = await kernel([1, 2, 3]);
      const second = await kernel(first);
      kernel.destroy();
      expect(
        [await first.toArray(), await second.toArray()],
        [
          [2, 4, 6],
          [4, 8, 12],
        ],
      );
    },
  },
  {
    name: 'a result that is a constant is read afresh on each call, and can be swapped',
    async run({ gpu, settings, expect }) {
      const [source, other] = [pipelined(gpu, settings), pipelined(gpu, settings)];
      const constants = { table: await source([1, 2, 3]) };
      const read = 'function () { return this.constants.table[this.thread.x]; }';
      const kernel = gpu.createKernel(read, { ...settings, output: [3], constants });
      expect(await kernel(), [2, 4, 6]);
      await source([2, 3, 4]);
      expect(await kernel(), [4, 6, 8]);
      constants.table = await other([5, 5, 5]);
      expect(await kernel(), [10, 10, 10]);
      kernel.constants = { table: await source([0, 1, 0]) };
      expect(await kernel(), [0, 2, 0]);
    },
  },
  {
    name: 'on the CPU a result is plain arrays, whose methods do not show',
    variants: ['cpu'],
    run({ gpu, GPU, expect }) {
      const result = pipelined(gpu, { output: [1, 2] })([4]);
      expect([result, Object.keys(result), result instanceof GPU.Texture], [[[8], [8]], ['0', '1'], false]);
      const fresh = pipelined(new GPU({ mode: 'webasm' }), { output: [1] });
      expect([fresh([1]), fresh([2]), fresh.backend], [[2], [4], 'cpu']);
    },
  },
  {
    name: 'a WebGL texture says what it holds',
    variants: ON_WEBGL,
    run({ gpu, GPU, variant, settings, expect }) {
      const kernel = pipelined(gpu, { ...settings, output: [3, 2] });
      const texture = kernel([1, 2, 3]);
      const [type, name] =
        variant === 'unsigned' ? ['NumberTexture', 'Unsigned'] : ['ArrayTexture(1)', 'Float'];
      expect(texture, {
        type,
        output: [3, 2],
        dimensions: [3, 2, 1],
        context: gpu.context,
        kernel: kernel.kernel,
      });
      expect([texture instanceof GPU.Texture, texture.constructor], [true, kernel.TextureConstructor]);
      expect(
        [texture.constructor.name, gpu.context.isTexture(texture.texture)],
        [`GLTexture${name}2D`, true],
      );
      expect(texture.clone().texture, texture.texture);

      const pairs = gpu.createKernel('function () { return [1, 2]; }', {
        ...settings,
        output: [1],
        pipeline: true,
      })();
      expect([pairs.type, pairs.output, pairs.toArray()], ['ArrayTexture(2)', [1], [[1, 2]]]);
    },
  },
  {
    name: 'a texture refuses to be read once deleted',
    variants: ON_GPU,
    async run({ gpu, settings, expectError }) {
      const kernel = pipelined(gpu, { ...settings, output: [3, 2] });
      const texture = await kernel([1, 2, 3]);
      await gpu.finish();
      texture.delete();
      await expectError(() => texture.toArray(), /deleted/);
      await expectError(() => kernel(texture), /values.*deleted|deleted.*values/);
    },
  },
  {
    name: 'a texture is an argument in the other precision, on the CPU and in mode dev',
    variants: ON_WEBGL,
    run({ gpu, GPU, variant, settings, expect }) {
      const texture = pipelined(gpu, settings)([1, 2, 3.25]);
      const precision = variant === 'unsigned' ? 'single' : 'unsigned';
      for (const instance of [gpu, new GPU({ mode: 'cpu' }), new GPU({ mode: 'dev' })]) {
        expect(instance.createKernel(doubled, { output: [3], precision })(texture), [4, 8, 13]);
      }
    },
  },
  {
    name: 'optimizeFloatMemory gives the same values, under the names that GPU.js gives it',
    variants: ['webgpu', 'webgl2', 'webgl', 'cpu'],
    async run({ gpu, GPU, mode, expect }) {
      for (const { rank, output, read, values } of COPIES) {
        const source = `function (v) { const { x, y, z } = this.thread; return ${read}; }`;
        const kernel = gpu.createKernel(source, { output, precision: 'single', optimizeFloatMemory: true });
        expect(await kernel(values), values);
        if (ON_WEBGL.includes(mode)) {
          expect(kernel.TextureConstructor.name, `GLTextureMemoryOptimized${rank}`);
          expect(kernel.formatValues, GPU.utils[`erectMemoryOptimized${rank}Float`]);
          expect(kernel.formatValues(Float32Array.from(values.flat(2)), ...output), values);
        }
        const result = await kernel.setPipeline(true)(values);
        expect(
          [await result.toArray(), result.type],
          [values, mode === 'cpu' ? undefined : typeOn(mode, 'MemoryOptimizedNumberTexture')],
        );
      }
    },
  },
  {
    name: 'a graphical kernel sizes its canvas, returns nothing, and gives its pixels either way up',
    async run({ gpu, settings, expect, expectError }) {
      const source = 'function () { this.color(this.thread.y, 0.2, 1); }';
      const paint = gpu.createKernel(source, settings).setGraphical(true).setOutput([1.5, 2]);
      await expectError(() => paint.getPixels(), /call the kernel first/);
      expect([await paint(), paint.canvas.width, paint.canvas.height], [undefined, 1, 2]);
      const [bottom, top] = [
        [0, 0.2, 1, 1],
        [1, 0.2, 1, 1],
      ];
      expect(
        [await paint.getPixels(), await paint.getPixels(true)],
        [bytesOf([top, bottom]), bytesOf([bottom, top])],
      );
      expect(
        await paint
          .setAsyncMode(true)
          .getPixels()
          .then((pixels) => pixels.constructor),
        Uint8ClampedArray,
      );
    },
  },
  {
    name: 'a graphical pipeline gives a picture that kernels read, and still has pixels',
    async run({ gpu, mode, settings, expect }) {
      const options = { ...settings, output: [2, 1] };
      const paint = gpu.createKernel('function (k) { this.color(k, this.thread.x, 0); }', {
        ...options,
        graphical: true,
        pipeline: true,
        immutable: true,
      });
      const [dim, bright] = [await paint(0.2), await paint(1)];
      const sum = gpu.createKernel(
        'function (p) { const c = p[0][this.thread.x]; return c.r + c.g; }',
        options,
      );
      expect(
        [await sum(dim), await sum(bright), dim.type],
        [[[0.2, 1.2]], [[1, 2]], typeOn(mode, 'ArrayTexture(4)')],
        1e-6,
      );
      expect(await paint.getPixels(), bytesOf([1, 0, 0, 1, 1, 1, 0, 1]));
    },
  },
  {
    name: 'the canvas of a destroyed instance can still be passed on in the same task',
    needs: ['dom'],
    async run({ gpu, GPU, mode, settings, expect }) {
      const painter = new GPU({ mode });
      const paint = painter.createKernel('function () { this.color(0, 1, 0); }', {
        output: [1, 1],
        graphical: true,
      });
      await paint();
      painter.destroy();
      const green = gpu.createKernel('function (p) { return p[0][0][1]; }', { ...settings, output: [1] });
      expect(await green(paint.canvas), [1]);
    },
  },
];
