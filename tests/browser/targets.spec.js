// Each target is what it claims to be, so that a pass on it means something.
import { askForCode } from '../targets/test-page.js';
import { expect, test } from './fixtures.js';

/** Runs a kernel that divides whole numbers, and returns its shader. */
function shaderOfDivision() {
  const { onShader } = globalThis;
  let latest;
  globalThis.onShader = (source) => onShader((latest = source));
  const gpu = new GPU({ mode: 'webgl2' });
  gpu.createKernel('function (a, b) { return Math.floor(a[this.thread.x] / b); }', { output: [2] })(
    [9, 6],
    3,
  );
  globalThis.onShader = onShader;
  return latest;
}

test('a renderer that poses as a card gets other code @software', async ({ lockstep, target }) => {
  test.skip(target.name !== 'chromium', 'only this target is a software renderer on every machine');
  const software = await lockstep.evaluate(shaderOfDivision);
  await askForCode(lockstep, 'card');
  const card = await lockstep.evaluate(shaderOfDivision);
  expect(card.length, 'a card corrects its quotients').toBeGreaterThan(software.length);
});

test("the cases see a card unless the run asks for the renderer's own code", async ({ kernelPage }) => {
  const renderer = await kernelPage.evaluate(() => {
    const gl = document.createElement('canvas').getContext('webgl');
    return gl.getParameter(gl.RENDERER);
  });
  expect(renderer === 'A graphics card').toBe(process.env.LOCKSTEP_CODE !== 'software');
});

test("the cases see a card's adapter unless the run asks for the adapter's own code @webgpu", async ({
  kernelPage,
}) => {
  const names = await kernelPage.evaluate(async () => {
    const adapter = await navigator.gpu.requestAdapter();
    const device = await adapter.requestDevice();
    const infos = [adapter.info, device.adapterInfo];
    device.destroy();
    return infos.map(({ description }) => description);
  });
  for (const name of names) expect(name === 'A graphics card').toBe(process.env.LOCKSTEP_CODE !== 'software');
});

test("a dispatch is counted, unless it is a probe's @webgpu", async ({ lockstep }) => {
  const counts = await lockstep.evaluate(async () => {
    const device = await (await navigator.gpu.requestAdapter()).requestDevice();
    const pass = device.createCommandEncoder().beginComputePass();
    const counts = [];
    for (const comment of ['// A probe of the driver.', '']) {
      const module = device.createShaderModule({
        code: `${comment}\n@compute @workgroup_size(1) fn main() {}`,
      });
      const descriptor = { layout: 'auto', compute: { module } };
      for (const create of ['createComputePipeline', 'createComputePipelineAsync']) {
        pass.setPipeline(await device[create](descriptor));
        pass.dispatchWorkgroups(1);
        counts.push(globalThis.gpuRuns);
      }
    }
    device.destroy();
    return counts;
  });
  expect(counts).toEqual([0, 0, 1, 2]);
});

test('a shader that breaks the Direct3D rule is noticed', async ({ lockstep, sharedTab }) => {
  await lockstep.evaluate(() => {
    const gl = document.createElement('canvas').getContext('webgl');
    gl.shaderSource(gl.createShader(gl.FRAGMENT_SHADER), 'void read(sampler2D from) {}');
  });
  await expect.poll(sharedTab.shaderFaults).toEqual([expect.stringContaining('takes a sampler')]);
});

test('what a page throws reaches the test', async ({ lockstep }) => {
  const failing = lockstep.evaluate(async (reason) => {
    throw new Error(reason);
  }, 'on purpose');
  await expect(failing).rejects.toThrow('on purpose');
});

test("mediump has a phone's 16 bits", async ({ lockstep, target }) => {
  test.skip(target.name !== 'chromium-gles', 'a desktop computes everything in 32 bits');
  const bits = await lockstep.evaluate(() => {
    const gl = document.createElement('canvas').getContext('webgl');
    return gl.getShaderPrecisionFormat(gl.FRAGMENT_SHADER, gl.MEDIUM_FLOAT).precision;
  });
  expect(bits).toBe(10);
});
