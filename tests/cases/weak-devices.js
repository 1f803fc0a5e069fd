// Devices with few extensions and low limits, made by hampering a real context.
import { doubled } from './support/api.js';
import { intercept, matrixProduct, table, times, withBorrowedContext } from './support/webgl.js';

const VARIANTS = ['webgl2', 'webgl'];

const NO_FLOATS = { hidden: /float/i };
const NO_DRAW_BUFFERS = { hidden: /draw_buffers/, limits: { MAX_DRAW_BUFFERS: 1 } };
const SMALL = {
  limits: { MAX_TEXTURE_SIZE: 2048, MAX_TEXTURE_IMAGE_UNITS: 8, MAX_FRAGMENT_UNIFORM_VECTORS: 16 },
};
const WEAKEST = { hidden: /./, limits: { ...SMALL.limits, ...NO_DRAW_BUFFERS.limits } };

/** Makes `gl` report less than it has, and fail if more is used. Any device may refuse to read but RGBA. */
function weaken(gl, { hidden = /^$/, limits = {} }) {
  const byNumber = new Map(Object.entries(limits).map(([name, value]) => [gl[name], value]));
  intercept(gl, 'getExtension', (get, name) => (hidden.test(name) && !/lose/.test(name) ? null : get(name)));
  intercept(gl, 'getParameter', (get, name) => byNumber.get(name) ?? get(name));
  const forbid = (name, isForbidden) =>
    intercept(gl, name, (original, ...args) => {
      if (isForbidden(...args)) throw new Error(`this device cannot do ${name}(${args.slice(0, 5)})`);
      return original(...args);
    });
  forbid('texImage2D', (...args) => Math.max(args[3], args[4]) > limits.MAX_TEXTURE_SIZE);
  forbid('activeTexture', (unit) => unit - gl.TEXTURE0 >= limits.MAX_TEXTURE_IMAGE_UNITS);
  forbid('readPixels', (...args) => args[4] !== gl.RGBA && args[4] !== gl.RGBA_INTEGER);
}

const on = (device, check) => (context) =>
  withBorrowedContext(
    context,
    async (gpu, gl) => {
      await check(gpu, context);
      context.expect(gl.getError(), gl.NO_ERROR);
    },
    (gl) => weaken(gl, device),
  );

function everydayWork(gpu, { expect }) {
  const { kernel, args, want } = matrixProduct(gpu, { pipeline: true });
  const product = kernel(...args);
  expect(product.toArray(), want);

  const map = gpu.createKernelMap(
    { negated: (value) => -value },
    'function (m) { const v = m[this.thread.x][1]; return [v, negated(v) / 4]; }',
    { output: [3] },
  );
  const column = times(3, (y) => want[y][1]);
  expect(map(product), { result: column.map((v) => [v, -v / 4]), negated: column.map((v) => -v) });

  const long = Float32Array.from(times(20001, (i) => i + 1.25));
  const twice = long.map((value) => 2 * value);
  expect(gpu.createKernel(doubled, { output: [long.length] })(long), twice);

  const tall = table(2500, 3, (y, x) => y * 3 + x);
  const flip = gpu.createKernel('function (m) { return m[this.thread.x][this.thread.y]; }', {
    output: [2500, 3],
  });
  expect(
    flip(tall),
    table(3, 2500, (y, x) => x * 3 + y),
  );
}

function sumOfArrays(gpu, count) {
  const names = times(count, (i) => `a${i}`);
  const source = `function (${names}) { return ${names.map((name) => `${name}[this.thread.x]`).join(' + ')}; }`;
  return gpu.createKernel(source, { output: [500] })(...times(count, () => new Float32Array(500).fill(1)));
}

export default [
  { name: 'without float textures', run: on(NO_FLOATS, everydayWork) },
  { name: 'without draw buffers', run: on(NO_DRAW_BUFFERS, everydayWork) },
  { name: 'with low limits', run: on(SMALL, everydayWork) },
  { name: 'with no extension at all, and low limits', run: on(WEAKEST, everydayWork) },
  {
    name: 'what is beyond the limits is refused with the numbers',
    run: on(SMALL, (gpu, { expect, expectError }) => {
      expect(sumOfArrays(gpu, 8)[499], 8);
      expectError(() => sumOfArrays(gpu, 9), /9 .*8 texture units/);
      const fill = (settings) => gpu.createKernel('function () { this.color(1, 1, 1); }', settings)();
      expectError(() => fill({ output: [3000, 2], graphical: true }), /2048/);
      expectError(gpu.createKernel('function () { return 1; }', { output: [5000, 5000] }), /25000000 .*2048/);
    }),
  },
  {
    name: 'a driver that refuses a kernel without a word is reported, and asked again',
    run: (context) =>
      withBorrowedContext(context, (gpu, gl) => {
        const kernel = gpu.createKernel(doubled, { output: [1] });
        let refuses = true;
        intercept(gl, 'getProgramParameter', (get, ...args) => !refuses && get(...args));
        for (const log of ['getShaderInfoLog', 'getProgramInfoLog']) intercept(gl, log, () => '');
        context.expectError(() => kernel([1]), /gave no reason/);
        refuses = false;
        context.expect(kernel([4]), [8]);
      }),
  },
  {
    name: 'a WebGL1 with coarse floats is refused',
    variants: ['webgl'],
    refuse: /10 bits of precision/,
    run: (context) =>
      withBorrowedContext(
        context,
        (gpu) => gpu.createKernel(doubled, { output: [1] })([1]),
        (gl) =>
          intercept(gl, 'getShaderPrecisionFormat', () => ({ rangeMin: 15, rangeMax: 15, precision: 10 })),
      ),
  },
].map((testCase) => ({ variants: VARIANTS, ...testCase }));
