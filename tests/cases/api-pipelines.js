// createPipeline: what is recorded, when, and what is refused.
import { doubled } from './support/api.js';

function added(a, b) {
  return a[this.thread.x] + b[this.thread.x];
}

const kernelsOf = (gpu, settings) =>
  [doubled, added].map((f) => gpu.createKernel(f, { ...settings, output: [2] }));

export default [
  {
    name: 'a pipeline is traced once, and again when its constants change',
    async run({ gpu, mode, settings, expect }) {
      const [, add] = kernelsOf(gpu, settings);
      let traces = 0;
      const solve = gpu.createPipeline(
        function (u, step) {
          traces++;
          for (let i = 0; i < this.constants.steps; i++) u = add(u, step);
          return u;
        },
        { constants: { steps: 3 } },
      );
      expect(solve, { plan: null, backend: null });
      expect([await solve([0, 1], [1, 2]), await solve([5, 5], [0, 1]), traces], [[3, 7], [5, 8], 1]);
      expect([await solve.setConstants({ steps: 10 })([0, 0], [1, 2]), traces], [[10, 20], 2]);
      expect(
        solve,
        mode === 'webgpu'
          ? { backend: 'webgpu', executorKind: 'fused-encoder' }
          : { backend: mode === 'cpu' ? 'cpu' : 'gpu', executorKind: 'generic' },
      );
      expect([add.pipeline, await add([1, 2], [3, 4])], [false, [4, 6]]);
    },
  },
  {
    name: 'a pipeline resolves to the shape that was returned, with values that later steps did not overwrite',
    async run({ gpu, GPU, settings, expect }) {
      const [twice, add] = kernelsOf(gpu, settings);
      const list = gpu.createPipeline((u) => [u, twice(u), twice(twice(twice(u)))]);
      expect(await list(GPU.input([1, 2], [2])), [
        [1, 2],
        [2, 4],
        [8, 16],
      ]);
      const named = gpu.createPipeline((u) => ({ total: add(twice(u), twice(twice(u))) }));
      expect(await named(await twice.setPipeline(true)([1, 2])), { total: [12, 24] });
    },
  },
  {
    name: 'captured values and settings freeze at the trace, and arguments at the call',
    async run({ gpu, settings, expect }) {
      const [, add] = kernelsOf(gpu, settings);
      const scale = gpu.createKernel('function (v) { return v[this.thread.x] * this.constants.by; }', {
        ...settings,
        output: [2],
      });
      const scratch = [0, 0];
      const pipeline = gpu.createPipeline((u) => {
        for (const n of [1, 1, 3]) u = scale.setConstants({ by: n })(add(u, scratch.fill(n)));
        return u;
      });
      const values = [0, 1];
      const calls = [pipeline(values), pipeline(values.fill(10))];
      scratch.fill(100);
      scale.destroy();
      calls.push(pipeline(values.fill(-5)));
      expect(await Promise.all(calls), [
        [15, 18],
        [45, 45],
        [0, 0],
      ]);
    },
  },
  {
    name: 'a pipeline takes a view of a device array',
    async run({ gpu, settings, expect }) {
      const [twice, add] = kernelsOf(gpu, settings);
      const column = gpu
        .deviceArrayFrom([
          [1, 2],
          [3, 4],
        ])
        .transpose()[1];
      expect(await gpu.createPipeline((u) => [u, add(u, twice(u))])(column), [
        [2, 4],
        [6, 12],
      ]);
    },
  },
  {
    name: 'the output may shrink from step to step',
    async run({ gpu, settings, expect }) {
      const fold = gpu.createKernel(
        'function (v) { return v[2 * this.thread.x] + v[2 * this.thread.x + 1]; }',
        settings,
      );
      const total = gpu.createPipeline((v) => [4, 2, 1].reduce((level, n) => fold.setOutput([n])(level), v));
      expect(await total([1, 2, 3, 4, 5, 6, 7]), [28]);
    },
  },
  {
    name: 'each rule of orchestration is named when it is broken',
    async run({ gpu, GPU, settings, expect, expectError }) {
      const [twice] = kernelsOf(gpu, settings);
      const foreign = new GPU({ mode: 'cpu' }).createKernel(doubled, { output: [2] });
      const paint = gpu.createKernel('function () {}', { output: [1, 1], graphical: true });
      const map = gpu.createKernelMap([doubled], doubled, { output: [2] });
      const { random } = Math;
      let kept;
      await gpu.createPipeline((u) => (kept = twice(u)))([1, 2]);

      for (const [orchestrate, message] of [
        [(u) => twice(u)[0], /cannot be read during orchestration/],
        [(u) => ({ ...u }), /cannot be read during orchestration/],
        [(u) => (u > 0 ? u : twice(u)), /arithmetic or conditions/],
        [(u) => (Math.random() < 2 ? u : twice(u)), /Math\.random/],
        [(u) => foreign(u), /same GPU instance/],
        [() => paint(), /graphical/],
        [(u) => map(u), /kernel maps/],
        [(u) => gpu.createKernel(doubled)(u), /fixed output/],
        [() => twice(kept), /different trace/],
        [() => 3, /must return a handle/],
        [async (u) => twice(u), /synchronous/],
        [(u, v) => twice(v), /not enough arguments/],
      ]) {
        await expectError(() => gpu.createPipeline(orchestrate)([1, 2]), message);
      }
      expect([Math.random, await twice([1, 2])], [random, [2, 4]]);
    },
  },
  {
    name: 'a failed call leaves a pipeline usable, and a destroyed one rejects',
    async run({ gpu, settings, expect, expectError }) {
      const [twice] = kernelsOf(gpu, settings);
      const pipeline = gpu.createPipeline((u) => twice(twice(u)));
      await expectError(() => pipeline('text'), /values/);
      const last = pipeline([1, 2]);
      await pipeline.destroy();
      expect([await last, gpu.pipelines], [[4, 8], []]);
      await expectError(() => pipeline([1, 2]), /destroyed/);
    },
  },
];
