import assert from 'node:assert/strict';
import { createRequire } from 'node:module';
import { test } from 'node:test';
import { setImmediate } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import * as imported from 'lockstep-gpu';

const { GPU, alias, utils } = imported;
const required = createRequire(import.meta.url)('lockstep-gpu');

function doubled(values) {
  return values[this.thread.x] * 2;
}

for (const [how, { GPU, CPUKernel, input }] of Object.entries({ import: imported, require: required })) {
  test(`by ${how}, with no gl, kernels run on the CPU and say why`, () => {
    const gpu = new GPU();
    const kernel = gpu.createKernel(doubled, { output: [2] });
    assert.deepEqual(kernel(input([1, 2.5], [2])), Float32Array.of(2, 5));
    assert.deepEqual([gpu.mode, gpu.Kernel, kernel.backend, kernel.canvas], ['cpu', CPUKernel, 'cpu', null]);
    assert.match(kernel.fallbackReason, /webgl/i);
  });
}

test('the default export is the class, with the other exports on it', () => {
  assert.deepEqual(
    [imported.default, imported.default.GPU, imported.default.input],
    [GPU, GPU, imported.input],
  );
});

test('a mode that names a backend runs on it or throws', async () => {
  for (const mode of ['webgl2', 'webgl', 'headlessgl']) {
    assert.throws(() => new GPU({ mode }), new RegExp(`The mode "${mode}" is not supported here: .`));
  }
  assert.throws(() => new GPU({ mode: 'cuda' }), /mode must be one of .* but it is "cuda"/);
  assert.equal(GPU.isGPUSupported, false);

  for (const mode of ['gpu', 'cpu', 'webasm', 'async']) {
    const gpu = new GPU({ mode });
    const result = gpu.createKernel(doubled, { output: [1] })([4]);
    assert.deepEqual([gpu.mode, result instanceof Promise, (await result)[0]], [mode, mode === 'async', 8]);
  }
});

test('a graphical kernel has pixels with no canvas', () => {
  const paint = new GPU().createKernel('function () { this.color(1, 0.2, 0); }', {
    output: [1, 1],
    graphical: true,
  });
  paint();
  assert.deepEqual(paint.getPixels(), Uint8ClampedArray.of(255, 51, 0, 255));
});

test('an exported kernel runs where there is nothing but JavaScript', () => {
  const text = new GPU().createKernel(doubled, { output: [2] }).toString([0, 0]);
  assert.deepEqual([...runInNewContext(`(${text})()([3, 4])`, { atob })], [6, 8]);
});

test('kernels that are dropped leave the instance', async () => {
  setFlagsFromString('--expose-gc');
  const collect = runInNewContext('gc');
  const gpu = new GPU();
  const kept = gpu.createKernel(doubled, { output: [1] });
  Array.from({ length: 10 }, () => gpu.createKernel(doubled, { output: [1] })([1]));
  for (let round = 0; round < 50 && gpu.kernels.length > 1; round++) {
    await setImmediate();
    collect();
  }
  assert.deepEqual(gpu.kernels, [kept.kernel]);
});

test('an alias has a new name, and works as before', () => {
  const methods = { less(a) { return a - 1; } }; // prettier-ignore
  const renamed = alias('decrement', methods.less);
  assert.deepEqual([renamed.name, renamed(3)], ['decrement', 2]);
  assert.equal(String(renamed), 'function decrement(a) { return a - 1; }');
  assert.throws(() => alias('f() {}', doubled), /must be an identifier/);
});

test('utils read the source of functions', () => {
  assert.equal(
    utils.getMinifySafeName(() => doubled),
    'doubled',
  );
  assert.equal(
    utils.getMinifySafeName(function () {
      return doubled;
    }),
    'doubled',
  );
  assert.throws(() => utils.getMinifySafeName(() => doubled()), /only returns a variable/);
  assert.equal(utils.getFunctionNameFromString(String(doubled)), 'doubled');
  assert.deepEqual(utils.getArgumentNamesFromString('function (a, /* b, */ c) {}'), ['a', 'c']);
  assert.equal(utils.getFunctionBodyFromString('function () { if (a) {} }'), ' if (a) {} ');
});

test('utils flatten and nest arrays', () => {
  const floats = (...values) => Float32Array.from(values);
  const flat = new Float32Array(4);
  utils.flattenTo(
    [
      [[1], [2]],
      [[3], [4]],
    ],
    flat,
  );
  assert.deepEqual(utils.splitArray(flat, 2), [floats(1, 2), floats(3, 4)]);
  assert.deepEqual(utils.getDimensions([[1, 2, 3]], true), Int32Array.of(3, 1, 1));

  const texels = floats(1, 2, 3, 4, 5, 6, 7, 8);
  assert.deepEqual(utils.erect2DFloat(texels, 1, 2), [floats(1), floats(5)]);
  assert.deepEqual(utils.erectArray3(texels, 2), [floats(1, 2, 3), floats(5, 6, 7)]);
  assert.deepEqual(utils.flipPixels(Uint8Array.from(texels), 1, 2), Uint8Array.of(5, 6, 7, 8, 1, 2, 3, 4));
});

test('a Buffer among the constants is copied, though its own slice is a view', () => {
  const table = Buffer.from([1, 2]);
  const kernel = new GPU({ mode: 'cpu' }).createKernel(
    'function () { return this.constants.table[this.thread.x]; }',
    { output: [2], constants: { table } },
  );
  kernel();
  table[0] = 7;
  assert.deepEqual([...kernel.setCheckBounds(true)()], [1, 2]);
});
