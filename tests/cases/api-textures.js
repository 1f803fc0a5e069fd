// Pipeline results, and GPU.js's names for their kinds.
import { bytesOf, doubled, ON_WEBGL } from './support/api.js';

const pipelined = (gpu, settings) => gpu.createKernel(doubled, { output: [3], pipeline: true, ...settings });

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
    run({ gpu, settings, expect }) {
      const kernel = pipelined(gpu, settings);
      const result = kernel([1, 2, 3]);
      const [clone, values] = [result.clone(), result.toArray()];
      expect(kernel([4, 5, 6]) === result, true);
      expect(
        [result.toArray(), clone.toArray(), values],
        [
          [8, 10, 12],
          [2, 4, 6],
          [2, 4, 6],
        ],
      );
      expect(kernel(kernel(result)).toArray(), [32, 40, 48]);
    },
  },
  {
    name: 'clearing or deleting a result leaves its clones, and the kernel, intact',
    run({ gpu, settings, expect }) {
      const kernel = pipelined(gpu, settings);
      const result = kernel([1, 2, 3]);
      const [cleared, kept] = [result.clone(), result.clone()];
      cleared.clear();
      result.delete();
      result.delete();
      expect(
        [cleared.toArray(), kept.toArray(), kernel(kept).toArray()],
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
    run({ gpu, settings, expect }) {
      const kernel = pipelined(gpu, { ...settings, immutable: true });
      const first = kernel([1, 2, 3]);
      const second = kernel(first);
      kernel.destroy();
      expect(
        [first.toArray(), second.toArray()],
        [
          [2, 4, 6],
          [4, 8, 12],
        ],
      );
    },
  },
  {
    name: 'a result that is a constant is read afresh on each call, and can be swapped',
    run({ gpu, settings, expect }) {
      const [source, other] = [pipelined(gpu, settings), pipelined(gpu, settings)];
      const constants = { table: source([1, 2, 3]) };
      const read = 'function () { return this.constants.table[this.thread.x]; }';
      const kernel = gpu.createKernel(read, { ...settings, output: [3], constants });
      expect(kernel(), [2, 4, 6]);
      source([2, 3, 4]);
      expect(kernel(), [4, 6, 8]);
      constants.table = other([5, 5, 5]);
      expect(kernel(), [10, 10, 10]);
      kernel.constants = { table: source([0, 1, 0]) };
      expect(kernel(), [0, 2, 0]);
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
    name: 'a texture says what it holds, and refuses to be read once deleted',
    variants: ON_WEBGL,
    run({ gpu, GPU, variant, settings, expect, expectError }) {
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

      texture.delete();
      expectError(() => texture.toArray(), /deleted/);
      expectError(() => kernel(texture), /values.*deleted|deleted.*values/);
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
    variants: ['webgl2', 'webgl', 'cpu'],
    run({ gpu, GPU, mode, expect }) {
      for (const { rank, output, read, values } of COPIES) {
        const source = `function (v) { const { x, y, z } = this.thread; return ${read}; }`;
        const kernel = gpu.createKernel(source, { output, precision: 'single', optimizeFloatMemory: true });
        expect(kernel(values), values);
        if (mode !== 'cpu') {
          expect(kernel.TextureConstructor.name, `GLTextureMemoryOptimized${rank}`);
          expect(kernel.formatValues, GPU.utils[`erectMemoryOptimized${rank}Float`]);
          expect(kernel.formatValues(Float32Array.from(values.flat(2)), ...output), values);
        }
        const result = kernel.setPipeline(true)(values);
        expect(
          [result.toArray(), result.type],
          [values, mode === 'cpu' ? undefined : 'MemoryOptimizedNumberTexture'],
        );
      }
    },
  },
  {
    name: 'a graphical kernel sizes its canvas, returns nothing, and gives its pixels either way up',
    async run({ gpu, settings, expect, expectError }) {
      const source = 'function () { this.color(this.thread.y, 0.2, 1); }';
      const paint = gpu.createKernel(source, settings).setGraphical(true).setOutput([1.5, 2]);
      expectError(() => paint.getPixels(), /call the kernel first/);
      expect([paint(), paint.canvas.width, paint.canvas.height], [undefined, 1, 2]);
      const [bottom, top] = [
        [0, 0.2, 1, 1],
        [1, 0.2, 1, 1],
      ];
      expect([paint.getPixels(), paint.getPixels(true)], [bytesOf([top, bottom]), bytesOf([bottom, top])]);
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
    run({ gpu, settings, expect }) {
      const options = { ...settings, output: [2, 1] };
      const paint = gpu.createKernel('function (k) { this.color(k, this.thread.x, 0); }', {
        ...options,
        graphical: true,
        pipeline: true,
        immutable: true,
      });
      const [dim, bright] = [paint(0.2), paint(1)];
      const sum = gpu.createKernel(
        'function (p) { const c = p[0][this.thread.x]; return c.r + c.g; }',
        options,
      );
      expect([sum(dim), sum(bright), dim.type], [[[0.2, 1.2]], [[1, 2]], 'ArrayTexture(4)'], 1e-6);
      expect(paint.getPixels(), bytesOf([1, 0, 0, 1, 1, 1, 0, 1]));
    },
  },
  {
    name: 'the canvas of a destroyed instance can still be passed on in the same task',
    needs: ['dom'],
    run({ gpu, GPU, mode, settings, expect }) {
      const painter = new GPU({ mode });
      const paint = painter.createKernel('function () { this.color(0, 1, 0); }', {
        output: [1, 1],
        graphical: true,
      });
      paint();
      painter.destroy();
      const green = gpu.createKernel('function (p) { return p[0][0][1]; }', { ...settings, output: [1] });
      expect(green(paint.canvas), [1]);
    },
  },
];
