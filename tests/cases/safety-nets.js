// checkBounds and verify.
import { doubled, ON_WEBGL, picture } from './support/api.js';
import { intercept, matrixProduct, table, times, withBorrowedContext } from './support/webgl.js';

const LOOK_UP = `function lookUp(grid, rows) {
  return grid[rows[this.thread.y]][this.thread.x];
}`;

export default [
  {
    name: 'checkBounds gives the array, the index, the thread and the place, and the kernel goes on',
    async run({ gpu, settings, expect, expectError }) {
      const kernel = gpu.createKernel(LOOK_UP, { ...settings, output: [5, 3], checkBounds: true });
      const grid = table(2, 5, (y, x) => 10 * y + x);
      const error = await expectError(
        () => kernel(grid, [1, 0, -4]),
        /Index -4 is out of bounds for 'grid.*x = 0, y = 2/,
      );
      expect([error instanceof RangeError, error.functionName, error.line], [true, 'lookUp', 2]);
      expect(await kernel(grid, [1, 0, 1]), [grid[1], grid[0], grid[1]]);
    },
  },
  {
    name: 'checkBounds ignores the padding of a row, and follows a changing output',
    async run({ gpu, settings, expect, expectError }) {
      const kernel = gpu.createKernel(doubled, {
        ...settings,
        output: [1],
        checkBounds: true,
        dynamicOutput: true,
      });
      for (const length of [1, 6, 70001, 3]) {
        const ones = new Float32Array(length).fill(1);
        expect((await kernel.setOutput([length])(ones)).at(-1), 2);
        await expectError(
          () => kernel.setOutput([length + 1])(ones),
          new RegExp(`Index ${length} .*x = ${length}\\b`),
        );
      }
    },
  },
  {
    name: 'checkBounds rejects an asynchronous call, and spares a pipeline result',
    async run({ gpu, settings, expect, expectError }) {
      const options = { ...settings, output: [3], checkBounds: true };
      const later = gpu.createKernel(doubled, { ...options, asyncMode: true });
      await expectError(() => later([1, 2]), /Index 2 is out of bounds for 'values'/);
      expect(await later([1, 2, 3]), [2, 4, 6]);

      const kept = gpu.createKernel(doubled, { ...options, pipeline: true });
      const result = await kept([1, 2, 3]);
      await expectError(() => kept([4, 5]), /out of bounds/);
      expect(await result.toArray(), [2, 4, 6]);
    },
  },
  {
    name: 'verify passes tiles, textures, vectors, maps, pictures and random numbers',
    async run({ gpu, settings, expect }) {
      const verified = { ...settings, verify: true };
      const { kernel, args, want } = matrixProduct(gpu, { ...verified, pipeline: true });
      const product = await kernel(...args);
      expect(await product.toArray(), want);

      const pairs = gpu.createKernelMap(
        { half: (value) => value / 2 },
        'function (m, at) { const v = m[at[this.thread.x]][7]; return [half(v), Math.random()]; }',
        { ...verified, output: [70] },
      );
      const rows = Uint8Array.from(times(70, (i) => i));
      expect((await pairs(product, rows)).half[69], want[69][7] / 2);

      const paint = gpu.createKernel(
        'function (image) { const p = image[this.thread.y][this.thread.x]; this.color(p[1], p[0], p[2] / 2); }',
        { ...verified, output: [9, 9], graphical: true },
      );
      await paint(picture(9, 9));
      expect((await paint.getPixels()).slice(4, 8), [0, 10, 100, 255]);
    },
  },
  {
    name: 'verify reports a driver that gets the last cell wrong',
    variants: ON_WEBGL,
    run: (context) =>
      withBorrowedContext(context, (gpu, gl) => {
        const { settings, expect, expectError } = context;
        const kernel = gpu.createKernel(doubled, { ...settings, output: [100], verify: true });
        const values = times(100, (i) => i);
        kernel.build(values);
        intercept(gl, 'readPixels', (readPixels, ...args) => {
          readPixels(...args);
          new Float32Array(args[6].buffer)[99] = 5;
        });
        expectError(
          () => kernel(values),
          /^verification failed at cell x = 99: .+ gave 5, and the CPU gave 198/,
        );
        delete gl.readPixels;
        expect(kernel(values)[99], 198);
      }),
  },
];
