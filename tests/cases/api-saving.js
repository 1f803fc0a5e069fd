// toJSON, and the standalone functions of toString.
import { bytesOf, canvasOf, doubled, ON_GPU, picture, placeOf, withSurface } from './support/api.js';

const instantiate = (text, settings) => new Function('GPU', `return ${text}`)()(settings);

/** The kernel's export, on the context or the device that it ran on. */
const exported = (kernel, args, constants) =>
  instantiate(kernel.toString(...args), { ...placeOf(kernel), constants });

const reopened = (gpu, kernel) => gpu.createKernel(JSON.parse(JSON.stringify(kernel)));

export default [
  {
    name: 'a saved kernel keeps its settings, its functions and its map',
    async run({ gpu, settings, expect }) {
      gpu.addFunction('function less(x) { return x - 1; }');
      const source = 'function (p) { return less(half(p[this.thread.x][1])); }';
      const map = gpu.createKernelMap({ halves: 'function half(x) { return x / 2; }' }, source, {
        ...settings,
        output: [2],
        argumentTypes: ['Array1D(2)'],
        checkBounds: true,
      });
      const copy = reopened(gpu.setFunctions([]), map);
      expect(
        await copy([
          [0, 4],
          [0, 6],
        ]),
        { result: [1, 2], halves: [2, 3] },
      );
      expect(copy, { checkBounds: true, argumentTypes: ['Array1D(2)'], ...settings });
      expect((await gpu.createKernel(map.toJSON(), { output: [1] })([[0, 8]])).result, [3]);
    },
  },
  {
    name: 'constants of every kind survive JSON',
    async run({ gpu, GPU, mode, settings, expect }) {
      const result = await gpu.createKernel(doubled, { ...settings, output: [2], pipeline: true })([3, 4]);
      const constants = {
        far: -Infinity,
        on: true,
        bytes: Int8Array.of(1, -2),
        rows: [Float32Array.of(0.5, Infinity)],
        flat: GPU.input([1, 2, 3, 4], [2, 2]),
        // toJSON cannot wait for a WebGPU texture.
        texture: mode === 'webgpu' ? await result.toArray() : result,
        image: picture(2, 1, 41),
      };
      function pick() {
        const { far, on, bytes, rows, flat, texture, image } = this.constants;
        return [far, on ? 1 : 0, bytes[1], rows[0][1], flat[1][0], texture[1], image[0][1].r][this.thread.x];
      }
      const copy = reopened(gpu, gpu.createKernel(pick, { ...settings, output: [7], constants }));
      expect(await copy(), [-Infinity, 1, -2, Infinity, 3, 8, 0.2], 1e-6);
      expect(copy.constants.bytes.constructor, Int8Array);
    },
  },
  {
    name: 'an exported identity kernel is under 100 lines, and runs on a new context',
    run: ({ gpu, mode, settings, expect }) =>
      withSurface(mode, async ({ canvas, context }) => {
        const kernel = gpu.createKernel('function (v) { return v[this.thread.x]; }', {
          ...settings,
          output: [5],
        });
        const text = kernel.toString([0, 0, 0, 0, 0]);
        expect(text.split('\n').length < 100, true);
        for (const surface of [mode === 'webgpu' ? {} : { context }, { canvas }])
          expect(await instantiate(text, surface)([1, 2, 3, 4, 5.5]), [1, 2, 3, 4, 5.5]);
      }),
  },
  {
    name: 'an exported kernel takes every kind of argument, and returns every shape',
    async run({ gpu, GPU, settings, expect }) {
      function mix(n, on, bytes, cube, flat, points) {
        const { x, y, z } = this.thread;
        return [on ? n : -n, bytes[x] + cube[z][y][x], flat[y][x] + points[x][1]];
      }
      const argumentsFor = (k) => [
        k,
        k > 1,
        Int16Array.of(-k, k),
        [[[k, 1]], [[2, k]]],
        GPU.input(Float32Array.of(k, 7), [2, 1]),
        [
          [0, k],
          [0, 9],
        ],
      ];
      const kernel = gpu
        .createKernel(mix, { ...settings, output: [2, 1, 2] })
        .setArgumentTypes({ points: 'Array1D(2)' });
      const standalone = exported(kernel, argumentsFor(1));
      for (const k of [1, 2.5, 300])
        expect(await standalone(...argumentsFor(k)), await kernel(...argumentsFor(k)));
    },
  },
  {
    name: 'an exported kernel refuses arguments that it was not compiled for',
    async run({ gpu, settings, expect, expectError }) {
      const kernel = gpu.createKernel('function (v, k) { return v[1] * k; }', { ...settings, output: [1] });
      await kernel(Uint8Array.of(1, 2), 3);
      const standalone = exported(kernel, []);
      await expectError(() => standalone(Uint8Array.of(1, 2)), /not enough arguments/);
      await expectError(() => standalone(Uint8Array.of(1, 2, 3), 1), /^v must be/);
      await expectError(() => standalone([1, 2.5], 1), /^v must be.*Uint8Array/);
      await expectError(() => standalone(Uint8Array.of(1, 2), '3'), /argument 2 must be a number/);
      expect(await standalone(Uint8Array.of(1, 200), 0.5), [100]);
    },
  },
  {
    name: 'array constants are given to an exported kernel, and numbers and vectors keep their values',
    async run({ gpu, settings, expect, expectError }) {
      const source =
        'function () { const { k, pair, table } = this.constants; return k + pair[1] + table[this.thread.x]; }';
      const constants = { k: 100, pair: [0, 10], table: [1, 2] };
      const kernel = gpu.createKernel(source, {
        ...settings,
        output: [2],
        constants,
        constantTypes: { pair: 'Array(2)' },
      });
      expect(await exported(kernel, [], { k: 0, pair: [0, 0], table: [3.5, -4] })(), [113.5, 106]);
      await expectError(() => exported(kernel, [], {})(), /^table must be/);
    },
  },
  {
    name: 'an exported kernel map takes live textures, and its own',
    async run({ gpu, settings, expect }) {
      const options = { ...settings, output: [2], pipeline: true };
      const source = gpu.createKernel(doubled, options);
      const map = gpu.createKernelMap(
        ['function next(x) { return x + 1; }'],
        'function (v) { return 10 * next(v[this.thread.x]); }',
        options,
      );
      const standalone = exported(map, [await source([0, 0])]);
      const first = await standalone(await source([1, 2]));
      expect(
        [await first.result.toArray(), await first[0].toArray()],
        [
          [30, 50],
          [3, 5],
        ],
      );
      expect(await (await standalone(first.result)).result.toArray(), [310, 510]);
      expect(await (await map([1, 2])).result.toArray(), [20, 30]);
    },
  },
  {
    name: 'an exported kernel reads a live texture where it lies',
    variants: ON_GPU,
    async run({ gpu, settings, expect }) {
      const texture = await gpu.createKernel(doubled, { ...settings, output: [2], pipeline: true })([1, 2]);
      await gpu.finish(); // by now WebGPU has a device to share
      const standalone = exported(gpu.createKernel(doubled, { ...settings, output: [2] }), [texture]);
      texture.toArray = () => expect('read back', 'left on the GPU');
      expect(await standalone(texture), [4, 8]);
    },
  },
  {
    name: 'a view of a device array is saved and exported as its values',
    async run({ gpu, settings, expect, expectError }) {
      const column = gpu
        .deviceArrayFrom([
          [1, 2],
          [3, 4],
        ])
        .transpose()[1];
      expect(
        await exported(gpu.createKernel(doubled, { ...settings, output: [2] }), [column])(column),
        [4, 8],
      );
      const read = 'function () { return this.constants.column[1]; }';
      const kernel = gpu.createKernel(read, { ...settings, output: [1], constants: { column } });
      expect(await reopened(gpu, kernel)(), [4]);
      expectError(() => kernel.toString(), /'column' is a device array/);
    },
  },
  {
    name: 'an exported graphical kernel reads images and draws on its canvas',
    needs: ['dom'],
    async run({ gpu, mode, settings, expect }) {
      function blend(image, images) {
        const { x, y } = this.thread;
        this.color(image[y][x].r, image[y][x].g, images[1][y][x].r);
      }
      const paint = gpu.createKernel(blend, { ...settings, output: [3, 2], graphical: true });
      const argumentsFor = (shade) => [
        canvasOf(picture(3, 2, shade)),
        [picture(3, 2), picture(3, 2, 2 * shade)],
      ];
      // A context brings its canvas along, and a device does not.
      const canvas = mode === 'webgpu' ? document.createElement('canvas') : undefined;
      const standalone = instantiate(paint.toString(...argumentsFor(0)), { ...placeOf(paint), canvas });
      expect([await standalone(...argumentsFor(51)), (canvas ?? paint.canvas).width], [undefined, 3]);
      const pixels = [await standalone.getPixels(), await standalone.getPixels(true)];
      expect(pixels[0].subarray(0, 4), bytesOf([0.2, 0, 0.4, 1]));
      await paint(...argumentsFor(51));
      expect(pixels, [await paint.getPixels(), await paint.getPixels(true)]);
    },
  },
  {
    name: 'names and comments stay text in an exported kernel',
    async run({ gpu, mode, settings, expect }) {
      const odd = '</script>\'"`${globalThis.escaped = 1}\\\n\u2028';
      const name = "</script>'`${globalThis.escaped = 1}";
      if (mode !== 'cpu') gpu.injectNative('// `${globalThis.escaped = 1}` </script>\n');
      const source = `function () { return same(this.constants["${name}"][0]); }`;
      const constants = { [name]: [4] };
      const map = gpu.createKernelMap({ [odd]: 'function same(x) { return x; }' }, source, {
        ...settings,
        output: [1],
        constants,
      });
      expect(map.toString().includes('</script'), false);
      expect(
        [await exported(map, [], constants)(), globalThis.escaped],
        [{ result: [4], [odd]: [4] }, undefined],
      );
    },
  },
];
