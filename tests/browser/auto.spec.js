// Mode 'auto', with a software renderer and with what poses as a graphics card.
import { poseAsCard } from '../harness/pose-as-card.js';
import { expect, test } from './fixtures.js';

/** Uses every part of the API that awaits. Gives where each call ran, having checked its values. */
async function tour() {
  const { expect, expectError } = await import('/tests/harness/expect.js');
  const later = (promise) => (expect(promise instanceof Promise, true), promise);
  const gpu = new GPU({ mode: 'auto' });
  const ran = {};

  const source = `function (a) {
    let v = this.thread.x + a[0];
    for (let i = 0; i < 1024; i++) v = (v * 5 + this.constants.step[0]) & 1023;
    return v;
  }`;
  const cycle = gpu.createKernel(source, { output: [4], dynamicOutput: true, constants: { step: [1] } });
  await cycle.prepare(Int32Array.of(1));
  for (const [name, length] of Object.entries({ small: 4, large: 1 << 17, again: 3 })) {
    const runs = globalThis.gpuRuns;
    expect((await later(cycle.setOutput([length])(Int32Array.of(1))))[2], 3);
    ran[name] = cycle.backend;
    expect(globalThis.gpuRuns > runs, cycle.backend !== 'cpu');
  }
  expect(await later(cycle.reduce('sum')(Int32Array.of(1))), 6);
  await expectError(() => cycle(['one']), /string/);

  const twice = (settings) =>
    gpu.createKernel('function (a) { return 2 * a[this.thread.x]; }', { output: [2], ...settings });
  const [kept, plain] = [twice({ pipeline: true }), twice()];
  const texture = await later(kept([1, 2]));
  expect(
    [await later(texture.toArray()), await plain(texture)],
    [
      [2, 4],
      [4, 8],
    ],
  );
  ran.resident = plain.backend;
  expect(await later(gpu.combineKernels(kept, (a) => kept(kept(a)))([1, 2])), [4, 8]);
  expect(await gpu.createPipeline((a) => plain(plain(a)))([1, 2]), [4, 8]);

  const array = gpu.deviceArray('float', 2);
  await later(plain.into(array)([3, 4]));
  expectError(() => array[0], /await the device array's read\(\)/);
  expect([await later(array.sum()), await later(array.toArray()), array[1]], [14, [6, 8], 8]);

  const picture = gpu.createKernel('function () { this.color(1, 0, 1); }', {
    output: [1, 1],
    graphical: true,
  });
  await later(picture());
  expect(await later(picture.getPixels()), [255, 0, 255, 255]);
  expect(gpu.canvas === picture.canvas, true);
  await gpu.destroy();
  return ran;
}

const on = (card) => ({ small: 'cpu', large: card, again: 'cpu', resident: card });

test('a software renderer is never chosen @cpu', async ({ lockstep }) => {
  const isSoftware = await lockstep.evaluate(() => {
    const gl = document.createElement('canvas').getContext('webgl2');
    const { UNMASKED_RENDERER_WEBGL = gl.RENDERER } = gl.getExtension('WEBGL_debug_renderer_info') ?? {};
    return /SwiftShader|llvmpipe/.test(gl.getParameter(UNMASKED_RENDERER_WEBGL));
  });
  expect((await lockstep.evaluate(tour)).large === 'cpu').toBe(isSoftware);
});

test('large calls go to WebGPU, and small ones stay on the CPU @webgpu', async ({ lockstep }) => {
  await lockstep.evaluate(poseAsCard);
  expect(await lockstep.evaluate(tour)).toEqual(on('webgpu'));
});

test('without WebGPU they go to WebGL2 @webgl2', async ({ lockstep }) => {
  await lockstep.evaluate(poseAsCard);
  await lockstep.evaluate(() => Object.defineProperty(navigator, 'gpu', { value: undefined }));
  expect(await lockstep.evaluate(tour)).toEqual(on('webgl2'));
});

test('what the card refuses runs on the CPU, with the reason @webgl2', async ({ lockstep }) => {
  await lockstep.evaluate(poseAsCard);
  const outcome = await lockstep.evaluate(async () => {
    const source = `function () {
      const table = new Array(5000).fill(1);
      for (let i = 1; i < 5000; i++) table[i] += table[i - 1];
      return table[this.thread.x % 5000];
    }`;
    const kernel = new GPU({ mode: 'auto' }).createKernel(source, { output: [1 << 16] });
    return [(await kernel())[4999], kernel.backend, kernel.fallbackReason];
  });
  expect(outcome).toEqual([5000, 'cpu', expect.stringContaining('Local arrays are too large')]);
});
