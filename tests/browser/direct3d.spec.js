// The bridge of tests/direct3d shows Direct3D's faults, and hides none.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { root } from '../../web/scripts/shell.js';
import { readFxcReport } from '../direct3d/fxc-report.js';
import { TEST_PAGE } from '../targets/test-page.js';
import { expect, test } from './fixtures.js';

function gather(work) {
  globalThis.currentWork = work;
  const source = 'function (index, values) { return values[index[this.thread.x]]; }';
  const kernel = new GPU({ mode: 'webgl2' }).createKernel(source, { output: [4] });
  return [...kernel([0, 1, 3, 4], [10, 11, 12, 13, 14])];
}

test('GPU.js 2.9.4 reads the wrong array, and Lockstep the right one', async ({ lockstep, site }) => {
  expect(await lockstep.evaluate(gather, 'a gather')).toEqual([10, 11, 13, 14]);
  await lockstep.goto(`${site}/tests/direct3d/old-gpujs.html`);
  expect(await lockstep.evaluate(gather, "GPU.js's gather")).toEqual([0, 1, 4, 0]);
});

test("FXC's time is reported with the shader that took it", async ({ lockstep }, {
  testId,
  repeatEachIndex,
}) => {
  const work = `test ${testId} ${repeatEachIndex}`;
  await lockstep.evaluate(gather, work);
  const texts = readFxcReport()
    .filter((call) => call.work === work && Number.isFinite(call.seconds))
    .map(({ path }) =>
      ['glsl', 'hlsl', 'asm'].map((type) => readFileSync(join(root, `${path}.${type}`), 'utf8')),
    );
  expect(texts).toContainEqual([
    expect.stringContaining('#version 300 es'),
    expect.stringContaining('SV_TARGET'),
    expect.stringContaining('ps_5_0'),
  ]);
});

for (const mode of ['webgl2', 'webgl']) {
  test(`a call that WebGL refuses raises its error @${mode}`, async ({ lockstep }) => {
    const errors = await lockstep.evaluate((mode) => {
      const gl = document.createElement('canvas').getContext(mode);
      const [texture, deleted] = [gl.createTexture(), gl.createTexture()];
      gl.deleteTexture(deleted);
      gl.createTexture();
      gl.bindTexture(gl.TEXTURE_2D, texture);
      const upload = (width, pixels) =>
        gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, width, 1, 0, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
      const calls = {
        sound: () => upload(2, new Uint8Array(8)),
        tooShort: () => upload(2, new Uint8Array(4)),
        wrongType: () => upload(2, new Float32Array(8)),
        tooWide: () => upload(gl.getParameter(gl.MAX_TEXTURE_SIZE) + 1, null),
        deleted: () => gl.bindTexture(gl.TEXTURE_2D, deleted),
        noProgram: () => gl.drawArrays(gl.TRIANGLES, 0, 3),
        unknown: () => gl.enable(1),
      };
      const errorOf = (call) => {
        call();
        const error = gl.getError();
        return ['NO_ERROR', 'INVALID_ENUM', 'INVALID_VALUE', 'INVALID_OPERATION'].find(
          (e) => gl[e] === error,
        );
      };
      return Object.fromEntries(Object.entries(calls).map(([name, call]) => [name, errorOf(call)]));
    }, mode);
    expect(errors).toEqual({
      sound: 'NO_ERROR',
      tooShort: 'INVALID_OPERATION',
      wrongType: 'INVALID_OPERATION',
      tooWide: 'INVALID_VALUE',
      deleted: 'INVALID_OPERATION',
      noProgram: 'INVALID_OPERATION',
      unknown: 'INVALID_ENUM',
    });
  });
}

test('a page that dies is an error, and the next one works', async ({ lockstep, site }) => {
  await expect(lockstep.evaluate(() => process.exit(1))).rejects.toThrow('The Direct3D page ended');
  await lockstep.goto(site + TEST_PAGE);
  expect(await lockstep.evaluate(gather, 'a gather')).toEqual([10, 11, 13, 14]);
});
