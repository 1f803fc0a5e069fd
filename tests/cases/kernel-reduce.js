// `kernel.reduce`, on ordinary kernels and on recurrences.
import { REDUCTIONS, reduceInJavaScript, runInJavaScript } from '../harness/reference.js';
import { WIDE } from './support/api.js';
import { editDistance, editProblem, letters, numbers } from './support/recurrences.js';
import { callsOf } from './support/webgpu.js';

function totalOf(name, kernel, args, { output, components }) {
  const cells = runInJavaScript(kernel, args, { output, components });
  return reduceInJavaScript(name, cells.flat(3), output, components);
}

/** Each reduction compiles a kernel of its own, so most cases take only some, and leave out WebGL1. */
function reduces(name, kernel, { output, args = () => [], components, names = REDUCTIONS, variants = WIDE }) {
  return {
    name,
    variants,
    async run({ gpu, settings, expect }) {
      const made = gpu.createKernel(kernel, { ...settings, output });
      for (const reduction of names) {
        const want = totalOf(reduction, kernel, args(), { output, components });
        expect({ [reduction]: await made.reduce(reduction)(...args()) }, { [reduction]: want });
      }
    },
  };
}

const position = 'function () { return this.thread.x + 1; }';

export default [
  reduces(
    'an ordinary kernel is reduced, and the first of equals wins',
    'function (m) { return m[this.thread.y][this.thread.x] - 3; }',
    {
      output: [13, 7],
      args: () => [numbers([7, 13], 8)],
    },
  ),
  reduces(
    'the component of a vector is the last coordinate',
    'function (m) { const v = m[this.thread.x]; return [v, 9 - v, 2 * v - 5]; }',
    {
      output: [11],
      args: () => [numbers([11], 10)],
      components: 3,
      names: ['sum', 'argmin', 'last'],
    },
  ),
  reduces(
    'a wavefront is reduced, and the first of equals in the order of the loop wins',
    function (m) {
      const { x, y } = this.thread;
      return ((this.cells[y - 1][x] + this.cells[y][x - 1] + m[y][x] + 100) % 50) - 20;
    },
    { output: [71, 67], args: () => [numbers([67, 71], 30)], variants: [...WIDE, 'webgl'] },
  ),
  reduces(
    'rows at a time are reduced, with cells that are all negative',
    function (m) {
      const { x, y } = this.thread;
      return Math.max(this.cells[y - 1][x - 1], this.cells[y - 1][x + 1], -40) - 1 - m[y][x];
    },
    { output: [21, 75], args: () => [numbers([75, 21], 9)], names: ['max', 'argmin', 'last'] },
  ),
  reduces(
    'planes of vectors are reduced',
    function (m) {
      const { x, y, z } = this.thread;
      const [a, b] = this.cells[z - 1][y][x];
      return [
        (b + this.cells[z][y - 1][x][0] + m[z][y][x]) % 200,
        (a + this.cells[z][y][x - 1][1] + 7) % 211,
      ];
    },
    {
      output: [9, 6, 5],
      args: () => [numbers([5, 6, 9], 30)],
      components: 2,
      names: ['sum', 'argmax', 'last'],
    },
  ),
  reduces(
    'NaN wins in a recurrence, as in a device array',
    function (m) {
      const { x } = this.thread;
      return x % 4 === 3 ? m[x] : this.cells[x - 4] + m[x];
    },
    {
      output: [12],
      args: () => [[1, 2, 3, 4, 5, 6, 7, NaN, 9, 1, 2, NaN]],
      names: ['min', 'argmax'],
    },
  ),
  reduces(
    'the sum of whole cells is exact beyond 2^32',
    function () {
      const { x, y } = this.thread;
      return x === 0 ? 16000001 + y : this.cells[y][x - 1] + 1;
    },
    { output: [300, 5], names: ['sum'] },
  ),
  {
    name: "'last' gives a number or a Float32Array, and a reduction is a promise only where a call is",
    async run({ gpu, mode, settings, expect }) {
      const kernel = gpu.createKernel(position, { ...settings, output: [4] });
      const last = kernel.reduce('last');
      const [first, second] = [last(), (kernel.setAsyncMode(true), last())];
      expect([first instanceof Promise, second instanceof Promise], [mode === 'webgpu', true]);
      expect([await first, await second, await kernel()], [4, 4, [1, 2, 3, 4]]);
      const pair = gpu.createKernel('function () { return [this.thread.x, 7]; }', {
        ...settings,
        output: [4],
      });
      const cell = await pair.reduce('last')();
      expect([cell instanceof Float32Array, cell], [true, [3, 7]]);
    },
  },
  {
    name: 'a reduction follows the output of its kernel',
    async run({ gpu, settings, expect }) {
      const kernel = gpu.createKernel(editDistance, {
        ...settings,
        dynamicOutput: true,
        dynamicArguments: true,
      });
      const farthest = kernel.reduce('argmax');
      for (const size of [
        [6, 5],
        [90, 37],
        [1, 1],
        [3, 20],
      ]) {
        const { output, args, want } = editProblem(...size);
        kernel.setOutput(output);
        expect(await farthest(...args), reduceInJavaScript('argmax', want.flat(), output));
      }
    },
  },
  {
    name: 'a reduction throws what checkBounds finds',
    async run({ gpu, settings, expect, expectError }) {
      const running =
        'function (a) { const { x } = this.thread; return a[x] + (x > 0 ? this.cells[x - 1] : 0); }';
      const last = gpu.createKernel(running, { ...settings, output: [4], checkBounds: true }).reduce('last');
      expect(await last([1, 2, 3, 4]), 10);
      await expectError(async () => last([1, 2, 3]), /Index 3 is out of bounds/);
    },
  },
  {
    name: 'reduce refuses a wrong name, a kernel map, a graphical kernel and a recorded pipeline',
    draws: false,
    async run({ gpu, settings, expectError }) {
      const all = { ...settings, output: [2, 2] };
      const kernel = gpu.createKernel(position, all);
      expectError(() => kernel.reduce('mean'), /'sum' or 'min'.*mean/);
      const map = gpu.createKernelMap({ half: (v) => v / 2 }, 'function () { return half(1); }', all);
      const paint = gpu.createKernel('function () { this.color(1, 0, 0); }', { ...all, graphical: true });
      for (const other of [map, paint])
        await expectError(async () => other.reduce('sum')(), /cannot be reduced/);
      await expectError(
        async () => gpu.createPipeline(() => kernel.reduce('sum')())(),
        /cannot record kernel.reduce/,
      );
    },
  },
  {
    name: 'a recurrence with more cells than any array can hold is reduced in under 64 MiB',
    variants: ['cpu'],
    async run({ gpu, expect, expectError }) {
      // Once there is a memory, whatever more is needed must come by growing it.
      gpu.createKernel(position, { output: [1] })();
      const side = 23200;
      const kernel = gpu.createKernel(
        function (a) {
          const { x, y } = this.thread;
          return Math.max(this.cells[y - 1][x], this.cells[y][x - 1]) + (x === y ? a[y] : 0);
        },
        { output: [side, side] },
      );
      const diagonal = letters(side, 1);
      const growths = await callsOf(WebAssembly.Memory.prototype, 'grow', () =>
        expect(
          kernel.reduce('last')(diagonal),
          diagonal.reduce((sum, item) => sum + item),
        ),
      );
      expect(growths.reduce((bytes, [pages]) => bytes + pages * 2 ** 16, 0) < 2 ** 26, true);
      expectError(() => kernel(diagonal), /output is too large/);
    },
  },
  {
    name: 'an ordinary kernel is reduced alike on either side of 2^24 cells, beyond which it keeps none',
    variants: ['cpu'],
    run({ gpu, expect }) {
      const slope = 'function () { return [this.thread.x - this.thread.y, 1]; }';
      const kernel = gpu.createKernel(slope, { dynamicOutput: true });
      for (const [width, height] of [
        [5, 3],
        [4099, 4101],
        [2, 7],
      ]) {
        kernel.setOutput([width, height]);
        expect(kernel.reduce('argmin')(), { value: 1 - height, coordinates: [height - 1, 0, 0] });
        expect(kernel.reduce('last')(), [width - height, 1]);
      }
    },
  },
];
