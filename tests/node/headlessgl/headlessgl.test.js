// Needs the package gl, which `npm run test:headlessgl` provides.
import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { expect } from '../../harness/expect.js';
import { runInJavaScript } from '../../harness/reference.js';
import { runsOn, VARIANTS } from '../../harness/variants.js';

const require = createRequire(join(process.env.LOCKSTEP_GL_PROJECT, 'package.json'));
const moduleFile = require.resolve('lockstep-gpu').replace(/cjs$/, 'mjs');
const { GPU, HeadlessGLKernel, Texture } = await import(pathToFileURL(moduleFile));
const createContext = require('gl');

function doubled(values) {
  return values[this.thread.x] * 2;
}

/** Returns what `action` gives, having checked that it drew on `context`. */
function drawing(context, action) {
  const draw = test.mock.method(context, 'drawArrays');
  const result = action();
  assert.ok(draw.mock.callCount() > 0, 'WebGL drew nothing');
  draw.mock.restore();
  return result;
}

test('with gl installed it is the default, by import and by require', async () => {
  for (const gpu of [new GPU(), new (require('lockstep-gpu').GPU)()]) {
    const kernel = gpu.createKernel(doubled, { output: [3] });
    expect(
      drawing(gpu.context, () => kernel([1, 2, 3.5])),
      [2, 4, 7],
    );
    expect([gpu.mode, kernel.backend, GPU.isHeadlessGLSupported], ['gpu', 'headlessgl', true]);
    await gpu.destroy();
  }
});

test("a caller's context is used, and outlives the instance", async () => {
  const context = createContext(1, 1);
  for (const values of [[1], [2]]) {
    const gpu = new GPU({ context });
    const texture = drawing(context, () =>
      gpu.createKernel(doubled, { output: [1], pipeline: true })(values),
    );
    expect(
      [gpu.Kernel, texture instanceof Texture, texture.toArray()],
      [HeadlessGLKernel, true, [2 * values[0]]],
    );
    await gpu.destroy();
  }
});

test('maps, pictures and promises work', async () => {
  const gpu = new GPU({ mode: 'headlessgl' });
  const map = gpu.createKernelMap({ half: (x) => x / 2 }, '(k) => half(k) + 1', { output: [1] });
  expect(await map.exec(3), { result: [2.5], half: [1.5] });

  const paint = gpu.createKernel('function () { this.color(this.thread.y, 0.2, 0); }', {
    output: [1, 2],
    graphical: true,
  });
  paint();
  const pixels = [255, 51, 0, 255, 0, 51, 0, 255];
  expect(paint.getPixels(), pixels);

  const standalone = new Function(`return ${paint.toString()}`)()({ context: createContext(1, 1) });
  standalone();
  expect(standalone.getPixels(), pixels);
  await gpu.destroy();
});

test('an exported kernel runs on a new context', () => {
  const text = new GPU({ mode: 'headlessgl' }).createKernel(doubled, { output: [2] }).toString([0, 0]);
  expect(new Function(`return ${text}`)()({ context: createContext(1, 1) })([3, 4]), [6, 8]);
});

const CASES = new URL('../../cases/', import.meta.url);

for (const file of readdirSync(CASES).filter((name) => name.endsWith('.js'))) {
  const { default: cases } = await import(new URL(file, CASES));
  for (const variant of ['webgl', 'unsigned']) {
    const kernels = cases.filter((item) => item.kernel && !item.refuse && runsOn(item, variant));
    if (kernels.length === 0) continue;

    test(`the kernels of ${file} @${variant}`, async (t) => {
      const gpu = new GPU({ mode: 'headlessgl' });
      for (const { name, kernel, output, args = [], settings, want, tolerance } of kernels) {
        await t.test(name, () => {
          const values = typeof args === 'function' ? args() : args;
          const all = { output, ...VARIANTS[variant].settings, ...settings };
          const compiled = gpu.createKernel(kernel, all);
          const result = drawing(gpu.context, () => compiled(...values));
          expect(result, want ?? runInJavaScript(kernel, values, all), tolerance);
        });
      }
      await gpu.destroy();
    });
  }
}
