// Every form that an argument may take, and the refusal of all others.
import { canvasOf, doubled, picture, WIDE } from './support/api.js';
import { table, times } from './support/webgl.js';

function copyMatrix(matrix) {
  return matrix[this.thread.y][this.thread.x];
}

function redOf(image) {
  return Math.round(
    image[this.thread.y][this.thread.x][0] * 255 + image[this.thread.y][this.thread.x][1] * 25500,
  );
}

/** What `redOf` gives for `picture(width, height, shade)`. */
const redsOf = (width, height, shade = 0) =>
  table(height, width, (y, x) => 10 * x + shade + 1000 * (height - 1 - y));

const TYPED = [Int8Array, Uint8Array, Uint8ClampedArray, Int16Array, Uint16Array, Int32Array, Uint32Array];

const UNUSABLE = [
  ['a string', 'abc'],
  ['null', null],
  ['undefined', undefined],
  ['an object', { length: 3 }],
  ['a function', () => 1],
  ['a bigint', 1n],
  ['a promise', Promise.resolve([1, 2, 3])],
  ['BigInt64Array', new BigInt64Array(3)],
  ['an array that holds a string', ['1', '2', '3']],
  ['nested more than 4 deep', [[[[[1]]]]]],
];

export default [
  {
    name: 'one kernel takes every typed array, short and long, wherever it starts in its buffer',
    async run({ gpu, settings, expect }) {
      for (const length of [5, 9001]) {
        const kernel = gpu.createKernel(doubled, { ...settings, output: [length] });
        for (const Type of [...TYPED, Float32Array, Float64Array]) {
          const values = Type.from(times(length + 3, (i) => (i % 200) - 70.5)).subarray(3);
          const want = Array.from(values, (value) => Math.fround(2 * value));
          expect(await kernel(values), want, Type === Uint32Array ? 1e-6 : 0);
        }
      }
    },
  },
  {
    name: 'rows may be plain or typed, and of mixed types',
    async run({ gpu, settings, expect }) {
      const kernel = gpu.createKernel(copyMatrix, { ...settings, output: [2, 3] });
      const whole = [Int8Array.of(1, -2), Int8Array.of(3, 4), Int8Array.of(5, 6)];
      const mixed = [Uint8Array.of(1, 2), Float32Array.of(-0.5, 300), [true, 0.25]];
      expect(await kernel(whole), whole);
      expect(await kernel(mixed), [mixed[0], mixed[1], [1, 0.25]]);
    },
  },
  {
    name: 'an empty array reads as zeros, between calls with full ones',
    async run({ gpu, settings, expect }) {
      const kernel = gpu.createKernel('function (a) { return a[this.thread.x] + 10 * a.length; }', {
        ...settings,
        output: [2],
      });
      expect(
        [await kernel([]), await kernel([1, 2]), await kernel(new Float32Array(0))].flatMap((row) => [
          ...row,
        ]),
        [0, 0, 21, 22, 0, 0],
      );
    },
  },
  {
    name: 'what is no number is refused by name if it is used, and the kernel goes on',
    async run({ gpu, settings, expect, expectError }) {
      const kernel = gpu.createKernel('function (prices, unused) { return prices[this.thread.x]; }', {
        ...settings,
        output: [3],
      });
      for (const [description, value] of UNUSABLE) {
        await expectError(() => kernel(value, 0), new RegExp(`prices.*${description}`));
        expect(await kernel([1, 2, 3], value), [1, 2, 3]);
      }
    },
  },
  {
    name: 'a bad item deep in an array is found and named, small or large',
    async run({ gpu, settings, expect, expectError }) {
      for (const size of [3, 70]) {
        const kernel = gpu.createKernel(copyMatrix, { ...settings, output: [size, size] });
        const good = () => table(size, size, (y, x) => y - x);
        const withRow = (row) => Object.assign(good(), { 2: row });
        const withItem = (item) => withRow(Object.assign(good()[2], { 1: item }));
        await expectError(
          () => kernel(withItem('7')),
          /Argument 'matrix': item \[2\]\[1\] is a string, not a number/,
        );
        await expectError(() => kernel(withItem(null)), /item \[2\]\[1\] is null/);
        await expectError(() => kernel(withItem([1])), /item \[2\]\[1\] is an array/);
        await expectError(() => kernel(withRow(new Array(size))), /item \[2\]\[0\] is undefined/);
        await expectError(() => kernel(withRow(5)), /item \[2\] is a number, not a row/);
        await expectError(
          () => kernel(withRow(new Float32Array(size + 1))),
          /item \[2\] has length .* ragged/,
        );
        expect(await kernel(good()), good());
      }
    },
  },
  {
    name: 'a bad constant is named, and a good one is read once',
    async run({ gpu, settings, expect, expectError }) {
      const make = (weights) =>
        gpu.createKernel('function () { return this.constants.weights[this.thread.x]; }', {
          ...settings,
          output: [2],
          constants: { weights },
        });
      await expectError(make([1, {}]), /Constant 'weights': item \[1\] is an object/);
      const weights = [1, 2];
      const kernel = make(weights);
      await kernel();
      weights[0] = 9;
      expect(await kernel(), [1, 2]);
    },
  },
  {
    name: "an error thrown by an array's own getter reaches the caller",
    async run({ gpu, mode, settings, expect, expectError }) {
      const kernel = gpu.createKernel(doubled, { ...settings, output: [3] });
      const withGetter = (get) => Object.defineProperty([1, 2, 3], 1, { get });
      const fail = () => {
        throw new Error('no such sample');
      };
      await expectError(() => kernel(withGetter(fail)), /no such sample/);
      if (mode === 'webgpu') {
        // The inner call rejects, which throws nothing into the outer one.
        let inner;
        expect(await kernel(withGetter(() => ((inner ??= kernel([1, 2, 3])), 5))), [2, 10, 6]);
        await expectError(() => inner, /within an argument/);
      } else {
        expectError(() => kernel(withGetter(() => kernel([1, 2, 3])[0])), /within an argument/);
      }
      expect(await kernel([1, 2, 3]), [2, 4, 6]);
    },
  },
  {
    name: 'a scalar keeps its value as it moves between classes',
    variants: WIDE,
    async run({ gpu, expect }) {
      const kernel = gpu.createKernel('function (a, k) { return k % 8 + a[0]; }', { output: [1] });
      const zeros = new Float32Array(96);
      for (const k of [96, 48, 47, 97, 0.5, -13, 2 ** 31 - 1, 2 ** 32 - 3, 16777217, -2.75, 3]) {
        expect(await kernel(zeros, k), [k % 8]);
      }
    },
  },
  {
    name: 'every kind of image has its bottom row first',
    needs: ['dom'],
    async run({ gpu, settings, expect }) {
      const pixels = picture(5, 3);
      const element = Object.assign(new Image(), { src: canvasOf(pixels).toDataURL() });
      await element.decode();
      const offscreen = new OffscreenCanvas(5, 3);
      offscreen.getContext('2d').putImageData(pixels, 0, 0);
      const kernel = gpu.createKernel(redOf, { ...settings, output: [5, 3] });
      for (const image of [pixels, canvasOf(pixels), element, offscreen, await createImageBitmap(pixels)]) {
        expect(await kernel(image), redsOf(5, 3));
      }
    },
  },
  {
    name: 'a video reads as 0 until it has a frame, and then read like an image',
    needs: ['dom', 'video'],
    async run({ gpu, settings, expect }) {
      const kernel = gpu.createKernel('function (video) { return video[8 + 16 * this.thread.x][8][0]; }', {
        ...settings,
        output: [2],
      });
      const canvas = Object.assign(document.createElement('canvas'), { width: 32, height: 32 });
      const painter = canvas.getContext('2d');
      const video = Object.assign(document.createElement('video'), {
        muted: true,
        srcObject: canvas.captureStream(),
      });
      expect(await kernel(video), [0, 0]);

      const paintTopWhite = setInterval(() => {
        painter.fillStyle = 'black';
        painter.fillRect(0, 0, 32, 32);
        painter.fillStyle = 'white';
        painter.fillRect(0, 0, 32, 16);
      }, 20);
      try {
        await video.play();
        await new Promise((resolve) => video.addEventListener('timeupdate', resolve, { once: true }));
        expect(await kernel(video), [0, 1], 0.1);
      } finally {
        clearInterval(paintTopWhite);
        for (const track of video.srcObject.getTracks()) track.stop();
      }
    },
  },
  {
    name: 'an array of images is indexed by image, and must be of one size',
    needs: ['dom'],
    async run({ gpu, settings, expect, expectError }) {
      const kernel = gpu.createKernel('function (frames) { return redOf(frames[this.thread.z]); }', {
        ...settings,
        functions: [redOf],
        output: [5, 3, 3],
      });
      const frames = times(3, (shade) => picture(5, 3, shade));
      const want = times(3, (shade) => redsOf(5, 3, shade));
      expect([await kernel(frames), await kernel(frames.map(canvasOf))], [want, want]);
      await expectError(() => kernel([frames[0], picture(4, 3)]), /frames.*unequal sizes/);
      await expectError(() => kernel([frames[0], new Image()]), /frames.*not loaded/);
    },
  },
];
