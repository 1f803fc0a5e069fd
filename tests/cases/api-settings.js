// Settings, their setters, and what a kernel says of itself.
import { consoleOutput, doubled, ON_CONTEXT, ON_WEBGL, withSurface } from './support/api.js';

const REFUSED = [
  [{ output: 8 }, /^output must be .* but it is 8/],
  [{ pipeline: 'yes' }, /^pipeline must be true or false, but it is "yes"/],
  [{ precision: 'half' }, /^precision must be 'single'.*'double'/],
  [{ tactic: 'haste' }, /^tactic must be/],
  [{ loopMaxIterations: -1 }, /^loopMaxIterations must be/],
  [{ randomSeed: NaN }, /^randomSeed must be a number/],
  [{ constants: [1, 2] }, /^constants must be an object/],
  [{ functions: [7] }, /added function must be a function or its source, but it is 7/],
  [{ nativeFunctions: [{ name: 'f' }] }, /native function 'f' must be/],
  [{ argumentTypes: ['Vector'] }, /^argumentTypes\[0\] must be a type/],
  [{ constantTypes: { k: 'Array(9)' } }, /^constantTypes\.k must be a type/],
  [{ context: {} }, /^context must be a WebGL or 2D context/],
  [{ canvas: '#view' }, /^canvas must be a canvas/],
];

export default [
  {
    name: 'every setter chains, and its setting reads back on the callable and on the kernel',
    async run({ gpu, settings, expect }) {
      const kernel = gpu.createKernel(doubled, settings);
      const values = {
        output: [3],
        constants: { k: 1 },
        dynamicOutput: true,
        dynamicArguments: true,
        immutable: true,
        loopMaxIterations: 50,
        randomSeed: 7,
        checkBounds: true,
        verify: true,
        widen: false,
        optimizeFloatMemory: true,
        strictIntegers: true,
        fixIntegerDivisionAccuracy: true,
        useLegacyEncoder: true,
        tactic: 'speed',
        argumentTypes: ['Array'],
        constantTypes: { k: 'Integer' },
        returnType: 'Float',
      };
      for (const [name, value] of Object.entries(values)) {
        expect(kernel[`set${name[0].toUpperCase()}${name.slice(1)}`](value) === kernel, true);
      }
      expect([kernel, kernel.kernel], [values, values]);
      const { setDebug } = kernel;
      expect(setDebug(false), kernel);
      expect(await kernel([1, 2, 3.5]), [2, 4, 7]);
    },
  },
  {
    name: 'a wrong setting is refused by name, and changes nothing',
    async run({ gpu, settings, expect, expectError }) {
      for (const [wrong, message] of REFUSED) expectError(() => gpu.createKernel(doubled, wrong), message);
      expectError(() => gpu.createKernel(), /source of a kernel must be a function/);
      expectError(() => gpu.createKernel(doubled, 'fast'), /settings of a kernel must be an object/);
      expect(gpu.kernels, []);

      const kernel = gpu.createKernel(doubled, { ...settings, output: [1], unheardOf: true });
      expectError(() => kernel.setOutput('wide'), /^output must be/);
      expectError(() => (kernel.graphical = 'no'), /^graphical must be/);
      expect(await kernel([4]), [8]);
    },
  },
  {
    name: 'an output is an array, a typed array or an object, and reads as an array',
    async run({ gpu, settings, expect }) {
      for (const output of [[2, 1], Int32Array.of(2, 1), { x: 2, y: 1 }]) {
        const kernel = gpu.createKernel(doubled, { ...settings, output });
        expect([Array.isArray(kernel.output), kernel.output, await kernel([1, 2])], [true, [2, 1], [[2, 4]]]);
      }
    },
  },
  {
    name: 'faults in the source and the output are thrown by the first call, which can be tried again',
    async run({ gpu, settings, expect, expectError }) {
      const unfinished = gpu.createKernel('function () { return 1 +; }', { ...settings, output: [1] });
      await expectError(() => unfinished(), /:1:\d+/);

      const kernel = gpu.createKernel(doubled, settings);
      await expectError(() => kernel([1]), /has no output/);
      await expectError(() => kernel.setOutput([0])([1]), /output/i);
      await expectError(
        () => kernel.setOutput([1]).setGraphical(true)([1]),
        /^Output must have 2 dimensions on graphical mode$/,
      );
      await expectError(() => kernel.setGraphical(false)(), /^not enough arguments for kernel/);
      await expectError(() => kernel([1], 2), /^too many arguments for kernel/);
      expect([kernel.built, await kernel([1]), kernel.built], [false, [2], true]);
    },
  },
  {
    name: 'resizing needs dynamicOutput on a GPU, and not on the CPU',
    async run({ gpu, mode, settings, expect, expectError }) {
      const kernel = gpu.createKernel(doubled, { ...settings, output: [1] });
      await kernel([1]);
      kernel.setOutput([1]);
      if (mode !== 'cpu') {
        expectError(
          () => kernel.setOutput([2]),
          /^Resizing a kernel with dynamicOutput: false is not possible$/,
        );
        kernel.setDynamicOutput(true);
      }
      expect(await kernel.setOutput([2])([3, 4]), [6, 8]);
    },
  },
  {
    name: 'a setting that changes after the first call takes effect',
    async run({ gpu, settings, expect }) {
      const source = 'function (n) { let sum = 0; for (let i = 0; i < n; i++) sum += step(); return sum; }';
      const kernel = gpu.createKernel(source, { ...settings, output: [1], constants: { by: 1 } });
      expect(await kernel.addFunction('function step() { return this.constants.by; }')(10), [10]);
      expect(await kernel.setConstants({ by: 2 })(10), [20]);
      expect(await kernel.setLoopMaxIterations(4)(10), [8]);
      expect(await kernel.addFunction('function step() { return 5; }')(10), [20]);
      expect(await (await kernel.setPipeline(true)(1)).toArray(), [5]);
    },
  },
  {
    name: 'setting a seed again replays the same numbers',
    async run({ gpu, settings, expect }) {
      const kernel = gpu.createKernel('function () { return Math.random(); }', {
        ...settings,
        output: [4],
        randomSeed: 3,
      });
      const [first, second] = [await kernel(), await kernel()];
      expect(first[0] === second[0], false);
      kernel.setRandomSeed(3);
      expect([await kernel(), await kernel()], [first, second]);
    },
  },
  {
    name: 'a kernel reports its backend, and the types that it met',
    async run({ gpu, GPU, mode, variant, settings, expect }) {
      const source = 'function (list, flat, k, on) { return [list[0], flat[0] * k * this.constants.c]; }';
      const kernel = gpu.createKernel(source, { ...settings, output: [1], constants: { c: 2 } });
      expect(kernel, { argumentNames: ['list', 'flat', 'k', 'on'], argumentTypes: null, returnType: null });
      expect(await kernel([1], GPU.input([2], [1]), 3, true), [[1, 12]]);
      expect(kernel, {
        backend: mode,
        argumentTypes: ['Array', 'Input', 'Float', 'Boolean'],
        constantTypes: { c: 'Float' },
        returnType: 'Array(2)',
        precision: variant === 'unsigned' ? 'unsigned' : 'single',
      });
      const Class = {
        webgpu: GPU.WebGPUKernel,
        webgl2: GPU.WebGL2Kernel,
        webgl: GPU.WebGLKernel,
        cpu: GPU.CPUKernel,
      }[mode];
      expect(
        [gpu.Kernel, kernel.kernel.constructor, kernel.kernel instanceof GPU.Kernel],
        [Class, Class, true],
      );
      expect(gpu.kernels, [kernel.kernel]);
    },
  },
  {
    name: 'declared types go by order among settings, and by name in the setter',
    async run({ gpu, settings, expect, expectError }) {
      const make = (argumentTypes) =>
        gpu.createKernel('function (at, points) { return points[at]; }', {
          ...settings,
          output: [1],
          argumentTypes,
        });
      const points = [
        [1, 2],
        [3, 4],
      ];
      for (const kernel of [
        make(['Integer', 'Array1D(2)']),
        make({ renamed: 'Integer', byMinifier: 'Array1D(2)' }),
        make({ points: 'Array1D(2)' }),
        make().setArgumentTypes({ points: 'Array1D(2)', at: 'Integer' }),
      ]) {
        expect([kernel.argumentTypes[1], await kernel(1, points)], ['Array1D(2)', [[3, 4]]]);
      }
      expectError(() => make().setArgumentTypes({ pints: 'Array' }), /unable to find argument pints/);
    },
  },
  {
    name: 'the old names work, each with a warning',
    async run({ gpu, expect }) {
      const warnings = await consoleOutput('warn', async () => {
        const old = { floatOutput: false, outputToTexture: true, outputImmutable: true, floatTextures: true };
        const kernel = gpu.createKernel(doubled, old);
        expect(kernel, { precision: 'unsigned', pipeline: true, immutable: true, optimizeFloatMemory: true });
        kernel.setDimensions([2]).setOutputToTexture(false).setHardcodeConstants(true).setWarnVarUsage(false);
        expect(
          [await kernel([1, 2]), kernel.getCanvas(), kernel.getWebGl()],
          [[2, 4], gpu.canvas, gpu.context],
        );
      });
      expect([warnings.length, warnings[0]], [10, '"floatOutput" is deprecated: use "precision"']);
    },
  },
  {
    name: 'explain and debug show the generated code, and widen: false narrows it',
    async run({ gpu, mode, settings, expect }) {
      const values = new Float32Array(4096).fill(1);
      const kernel = gpu.createKernel(doubled, { ...settings, output: [4096], debug: true });
      const { backend, ir, code } = kernel.explain(values);
      expect([backend, ir.length > 0], [mode, true]);
      expect(await consoleOutput('log', () => kernel(values)), [code]);
      expect(kernel.setWiden(false).explain(values).tile, { width: 1, rows: 1 });
    },
  },
  {
    name: 'the canvas and context are there once a kernel is, and kernels share them',
    async run({ gpu, mode, settings, expect }) {
      expect([gpu.canvas, gpu.context], [null, null]);
      const kernels = [1, 2].map((n) => gpu.createKernel(doubled, { ...settings, output: [n] }));
      const { canvas, context } = gpu;
      if (mode === 'webgpu') expect(Object.keys(context), ['device']);
      else expect(canvas.getContext(mode === 'cpu' ? '2d' : mode), context);
      expect(kernels, [
        { canvas, context },
        { canvas, context },
      ]);
      expect(await kernels[1]([1, 2]), [2, 4]);
    },
  },
  {
    name: "a caller's context picks the backend, and outlives the instance",
    variants: ON_CONTEXT,
    run: ({ GPU, mode, settings, expect }) =>
      withSurface(mode, async ({ canvas, context }) => {
        const gpu = new GPU({ context });
        const kernel = gpu.createKernel(doubled, { ...settings, output: [1] });
        expect([kernel([2]), kernel.backend, kernel.canvas, kernel.context], [[4], mode, canvas, context]);
        await gpu.destroy();
        expect(context.isContextLost?.() ?? false, false);
      }),
  },
  {
    name: 'a kernel may bring its own canvas and context, as settings or through setters',
    variants: ON_CONTEXT,
    run: ({ gpu, mode, settings, expect }) =>
      withSurface(mode, ({ canvas, context }) => {
        const shared = gpu.createKernel(doubled, { ...settings, output: [1], pipeline: true });
        const given = gpu.createKernel(doubled, { ...settings, output: [1], canvas, context });
        const set = gpu
          .createKernel(doubled, { ...settings, output: [1] })
          .setCanvas(canvas)
          .setContext(context);
        expect([given(shared([1])), set(shared([2]))], [[4], [8]]);
        expect([given.context, set.context, gpu.context === context], [context, context, false]);
      }),
  },
  {
    name: 'build, run and renderRawOutput give the raw texels',
    variants: ON_WEBGL,
    run({ gpu, variant, settings, expect, expectError }) {
      const kernel = gpu.createKernel(doubled, { ...settings, output: [2] });
      kernel.build([1, 2]);
      expect(kernel.built, true);
      expectError(() => kernel.renderRawOutput(), /call kernel\.run/);
      kernel.run([1, 2]);
      const bytes = new Uint8Array(Float32Array.of(2, 4).buffer);
      const raw = variant === 'unsigned' ? bytes : Float32Array.of(2, 0, 0, 0, 4, 0, 0, 0);
      expect([kernel.renderRawOutput(), kernel.renderRawOutput().constructor], [raw, raw.constructor]);
      expect(kernel.renderOutput(), [2, 4]);
    },
  },
  {
    name: 'a destroyed kernel is unlisted and refuses calls; the instance goes in a later task',
    async run({ gpu, variant, settings, expect, expectError }) {
      const [first, second] = [1, 1].map((n) => gpu.createKernel(doubled, { ...settings, output: [n] }));
      expect(
        [await first([1]), first.destroy(), first.destroy(), gpu.kernels],
        [[2], undefined, undefined, [second.kernel]],
      );
      await expectError(() => first([1]), /destroyed/);

      const destroyed = gpu.destroy();
      expect(await second([3]), [6]);
      await destroyed;
      await expectError(() => second([3]), /destroyed/);
      expect(gpu.kernels, []);
      if (ON_WEBGL.includes(variant)) expect(gpu.context.isContextLost(), true);
    },
  },
  {
    name: 'instances destroyed without waiting give up their contexts to new ones',
    variants: ['webgl2'],
    async run({ gpu, GPU, mode, expect }) {
      const survivor = gpu.createKernel(doubled, { output: [1] });
      const contexts = [];
      const destroyed = Array.from({ length: 20 }, () => {
        const other = new GPU({ mode });
        other.createKernel(doubled, { output: [1] });
        expect(contexts.filter((context) => !context.isContextLost()).length <= 2, true);
        expect(survivor([4]), [8]);
        contexts.push(other.context);
        return other.destroy();
      });
      await Promise.all(destroyed);
      expect(survivor([4]), [8]);
    },
  },
  {
    name: 'asynchronous calls read their arguments at once, reject on faults, and outlast destroy',
    async run({ gpu, settings, expect, expectError }) {
      const kernel = gpu.createKernel(doubled, { ...settings, output: [1], asyncMode: true });
      const refused = kernel();
      await expectError(() => refused, /not enough arguments/);

      const values = [1];
      const calls = [kernel(values), kernel.setAsyncMode(false).exec(values.fill(2))];
      values.fill(3);
      await gpu.destroy();
      expect(await Promise.all(calls), [[2], [4]]);
    },
  },
];
