// WebGL1 declares a fragment's position and colour as mediump, which on a phone has 16 bits: it counts in
// halves to 1024, and ends at 65504. The target 'chromium-gles' has that.
import { placeOf } from './support/api.js';
import { table, times } from './support/webgl.js';

const TALL = [5, 4100];
const position = 'function () { return this.thread.y * 5 + this.thread.x; }';
const POSITIONS = table(TALL[1], TALL[0], (y, x) => y * 5 + x);

export default [
  { name: 'the rows of a tall grid', kernel: position, output: TALL },
  { name: 'the columns of a wide grid', kernel: position, output: [16001, 2] },
  {
    name: 'results that come from literals alone',
    kernel: function () {
      const x = this.thread.x;
      return x === 0 ? 4001 : x === 1 ? 1048576 : x === 2 ? 16777215 : 2 ** -30;
    },
    output: [4],
  },
  { name: 'a result that is one literal', kernel: 'function () { return 1234567; }', output: [4] },
  {
    name: 'a result that is an argument',
    kernel: 'function (value) { return value; }',
    output: [4],
    args: [1234567.5],
  },
  {
    name: 'an exported kernel',
    async run({ gpu, mode, settings, expect }) {
      const kernel = gpu.createKernel(position, { ...settings, output: TALL });
      const make = new Function(`return ${kernel}`)();
      expect(await make(mode === 'cpu' ? {} : placeOf(kernel))(), POSITIONS);
    },
  },
  {
    name: 'rows that are drawn several at a time, and merged',
    async run({ gpu, settings, expect }) {
      const source = `function (a, b) {
        let sum = 0;
        for (let k = 0; k < 32; k++) sum += a[this.thread.y][k] * b[k][this.thread.x];
        return sum;
      }`;
      const [a, b] = [table(4100, 32, (y, k) => y + k), table(32, 64, (k, x) => (k === x % 32 ? 1001 : 0))];
      const product = await gpu.createKernel(source, { ...settings, output: [64, 4100], pipeline: true })(
        a,
        b,
      );
      expect(
        (await product.toArray?.()) ?? product,
        table(4100, 64, (y, x) => 1001 * (y + (x % 32))),
      );
    },
  },
  {
    name: 'writes into the far rows of a device array',
    async run({ gpu, settings, expect }) {
      const want = table(4100, 8, () => 0);
      const array = gpu.deviceArrayFrom(want);
      const fill = (output) =>
        gpu.createKernel('function () { return 1234567 + this.thread.x; }', { ...settings, output });
      await fill([8, 3]).into(array.slice([4001, 4004]))();
      for (const y of [4001, 4002, 4003]) want[y] = times(8, (x) => 1234567 + x);
      await fill([4100]).into(array.slice(null, 5))();
      want.forEach((row, y) => (row[5] = 1234567 + y));
      expect(await array.toArray(), want);
    },
  },
  {
    name: 'a channel times 255 is its byte',
    async run({ gpu, settings, expect }) {
      const bytes = times(1024, (i) => (i % 4 === 3 ? 255 : (i * 77 + (i >> 8)) % 256));
      const source = `function (image) {
        const pixel = image[0][this.thread.x];
        return [pixel[0] * 255, 255 * pixel[1], Math.floor(pixel[2] * 255), pixel[3]];
      }`;
      const kernel = gpu.createKernel(source, { ...settings, output: [256] });
      expect(
        await kernel(new ImageData(Uint8ClampedArray.from(bytes), 256, 1)),
        times(256, (x) => [...bytes.slice(4 * x, 4 * x + 3), 1]),
      );
    },
  },
];
