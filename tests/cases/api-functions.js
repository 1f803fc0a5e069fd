// Added and native functions, kernel maps, combined kernels, inputs and the utilities.
import { canvasOf, doubled, ON_CONTEXT, ON_WEBGL, picture } from './support/api.js';

function sum(a, b) {
  return a + b;
}

function product(a, b) {
  return a * b;
}

function both(v) {
  return product(sum(v[this.thread.x], 1), 10) + 0.5;
}

export default [
  {
    name: 'a function is added in any of its forms',
    async run({ gpu, GPU, settings, expect }) {
      const plus = (a, b) => a + b;
      const forms = [
        ['sum', [sum]],
        ['sum', [String(sum)]],
        ['sum', [{ source: sum, settings: { returnType: 'Number' } }]],
        [
          'total',
          [
            {
              name: 'total',
              source: 'function (a, b) { return a + b; }',
              argumentTypes: ['Number', 'Number'],
            },
          ],
        ],
        ['plus', [plus]],
        ['keyed', { keyed: plus }],
        ['renamed', [GPU.alias('renamed', sum)]],
        ['arrow', [GPU.alias('arrow', plus)]],
      ];
      for (const [name, functions] of forms) {
        expect(
          await gpu.createKernel(`function () { return ${name}(2, 3); }`, {
            ...settings,
            output: [1],
            functions,
          })(),
          [5],
        );
      }
    },
  },
  {
    name: "an instance's functions reach later kernels only, beside their own",
    async run({ gpu, settings, expect, expectError }) {
      const early = gpu.createKernel(both, { ...settings, output: [1], functions: [product] });
      expect(gpu.addFunction(sum), gpu);
      const late = gpu.createKernel(both, { ...settings, output: [1], functions: [product] });
      await expectError(() => early([1]), /^Identifier is not defined: 'sum'/);
      expect(await late([1]), [20.5]);
      expectError(() => gpu.addNativeFunction('f', ''), /^Cannot call "addNativeFunction" after/);
    },
  },
  {
    name: 'a native function calls injected code, and beats a helper of its name',
    variants: ON_CONTEXT,
    async run({ gpu, mode, settings, expect }) {
      const [injected, native] =
        mode === 'cpu'
          ? ['function third(x) { return x / 3; }', 'function mix3(a, n) { return [third(a), n]; }']
          : [
              'float third(float x) { return x / 3.0; }',
              'vec2 mix3(float a, int n) { return vec2(third(a), n); }',
            ];
      gpu
        .injectNative(injected)
        .addNativeFunction('mix3', native)
        .addFunction('function mix3() { return 0; }');
      const kernel = gpu.createKernel('function () { return mix3(6, this.thread.x); }', {
        ...settings,
        output: [2],
      });
      expect(
        await kernel(),
        [
          [2, 0],
          [2, 1],
        ],
        1e-6,
      );
    },
  },
  {
    name: 'WebGPU refuses a native function in GLSL by name',
    variants: ['webgpu'],
    kernel: 'function () { return third(6); }',
    output: [1],
    settings: { nativeFunctions: [{ name: 'third', source: 'float third(float x) { return x / 3.0; }' }] },
    refuse: /'third'/,
  },
  {
    name: 'a kernel map gives its outputs by key or by position',
    async run({ gpu, settings, expect, expectError }) {
      const options = { ...settings, output: [2] };
      const byKey = gpu.createKernelMap(
        { added: sum, product: 'function (a, b) { return a * b; }' },
        both,
        options,
      );
      const want = { result: [20.5, 30.5], added: [2, 3], product: [20, 30] };
      expect([await byKey([1, 2]), await byKey.exec([1, 2])], [want, want]);
      expect(byKey.subKernels[0], { name: 'sum', property: 'added', source: String(sum) });
      expect(await gpu.createKernelMap([sum, product], both).setOutput([1])([1]), {
        result: [20.5],
        0: [2],
        1: [20],
      });
      expectError(() => gpu.createKernelMap({ result: sum }, both), /'result'/);
      expectError(() => gpu.createKernelMap({ sum: 3 }, both), /mapped function 'sum' must be a function/);
    },
  },
  {
    name: "a kernel map's pipeline outputs feed back, and are deleted one by one",
    async run({ gpu, settings, expect }) {
      const map = gpu.createKernelMap({ sum, product }, both, {
        ...settings,
        output: [1],
        pipeline: true,
        immutable: true,
      });
      const first = await map([1]);
      first.result.delete();
      const second = await map(first.sum);
      expect(
        await Promise.all([first.product, second.sum, second.result].map((result) => result.toArray())),
        [[20], [3], [30.5]],
      );
    },
  },
  {
    name: 'combined kernels return arrays',
    async run({ gpu, mode, settings, expect }) {
      const twice = gpu.createKernel(doubled, { ...settings, output: [2] });
      const add = gpu.createKernel('function (a, b) { return a[this.thread.x] + b[this.thread.x]; }', {
        ...settings,
        output: [2],
      });
      const combined = gpu.combineKernels(twice, add, (a, b) => add(twice(a), twice(b)));
      expect(
        [await combined([1, 2], [10, 20]), await combined([0, 0], [1, 1])],
        [
          [22, 44],
          [2, 2],
        ],
      );
      expect(twice.pipeline, mode !== 'cpu');
    },
  },
  {
    name: 'combineKernels names what it cannot combine',
    draws: false,
    run({ gpu, mode, expectError }) {
      const kernel = gpu.createKernel(doubled, { output: [1], asyncMode: true });
      expectError(
        () => gpu.combineKernels(doubled, () => 0),
        /Argument 1 of combineKernels must be a kernel/,
      );
      expectError(() => gpu.combineKernels(kernel, 4), /last argument of combineKernels must be a function/);
      if (mode !== 'webgpu') expectError(() => gpu.combineKernels(kernel, () => 0), /asyncMode/);
    },
  },
  {
    name: 'an Input is read as the nested array that it stands for',
    async run({ gpu, GPU, settings, expect, expectError }) {
      const flat = GPU.input(Int16Array.of(1, 2, 3, 4, 5, -6), { x: 3, y: 2 });
      const nested = [
        [1, 2, 3],
        [4, 5, -6],
      ];
      const copy = gpu.createKernel('function (m) { return m[this.thread.y][this.thread.x]; }', {
        ...settings,
        output: [3, 2],
      });
      expect([flat.size, flat.toArray(), await copy(flat)], [[3, 2], nested, nested]);
      expect(await copy(new GPU.Input(nested.flat(), [3, 2, 1])), nested);
      expectError(() => GPU.input([1, 2, 3], [2, 2]), /^Input size 3 does not match 2 \* 2 = 4$/);
      expectError(() => GPU.input([1], [1.5]), /whole numbers/);
      expectError(() => GPU.input('1', [1]), /must be an array/);
    },
  },
  {
    name: 'a flat array declared as a list of vectors is read a vector at a time',
    async run({ gpu, settings, expect, expectError }) {
      const source = 'function (p) { return [p[this.thread.x][2], this.constants.q[this.thread.x][1]]; }';
      const types = { argumentTypes: ['Array1D(3)'], constantTypes: { q: 'Array1D(2)' } };
      const kernel = gpu.createKernel(source, {
        ...settings,
        ...types,
        output: [2],
        constants: { q: [7, 8, 9, 10] },
      });
      expect(await kernel(Float32Array.of(1, 2, 3, 4, 5, 6)), [
        [3, 8],
        [6, 10],
      ]);
      await expectError(() => kernel([1, 2, 3, 4]), /multiple of 3/);
    },
  },
  {
    name: 'utils split an image into planes, and planes into canvases',
    needs: ['dom'],
    async run({ gpu, GPU, mode, expect }) {
      const [red, green] = await Promise.all(GPU.utils.splitHTMLImageToRGB(gpu, canvasOf(picture(2, 2))));
      expect(
        [red, green],
        [
          [
            [0, 10],
            [0, 10],
          ],
          [
            [10, 10],
            [0, 0],
          ],
        ],
        1e-5,
      );

      const canvases = GPU.utils.splitRGBAToCanvases(gpu, [[[51, 102, 153, 255]]], 1, 1);
      if (mode === 'webgpu') await gpu.finish();
      const read = gpu.createKernel('function (p) { return p[0][0]; }', { output: [1] });
      expect(
        await Promise.all(canvases.slice(0, 3).map(async (canvas) => (await read(canvas))[0])),
        [
          [0.2, 0, 0, 1],
          [0, 0.4, 0, 1],
          [0, 0, 0.6, 1],
        ],
        1e-6,
      );
    },
  },
  {
    name: "the backend's class has the limits of the context",
    variants: ON_WEBGL,
    run({ gpu, settings, expect }) {
      expect(gpu.createKernel(doubled, { ...settings, output: [1] })([1]), [2]);
      const { context, Kernel } = gpu;
      expect(Kernel.features, {
        maxTextureSize: context.getParameter(context.MAX_TEXTURE_SIZE),
        kernelMap: true,
      });
      expect(
        [Kernel.isSupported, Kernel.isContextMatch(context), Kernel.isContextMatch({})],
        [true, true, false],
      );
    },
  },
];
