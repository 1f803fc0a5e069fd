// What a call costs and what it leaves behind, counted rather than timed.
import { expect, test } from './fixtures.js';

const FLAT = { objects: 0, heap: 0, kernelMemory: 0 };

/** Gives the page `meters`, and an instance `gpu`. */
async function open(page, mode) {
  await page.evaluate(async (mode) => {
    globalThis.meters = await import('/tests/harness/meters.js');
    globalThis.gpu = new GPU({ mode });
  }, mode);
}

for (const mode of ['webgl2', 'webgl']) {
  test(`a repeated call only uploads, draws, reads and asks how that went @${mode}`, async ({ lockstep }) => {
    await open(lockstep, mode);
    const { calls, isOwnArray, rowsShareTheRead } = await lockstep.evaluate(() => {
      const { gpu, meters } = globalThis;
      const kernel = gpu.createKernel(
        'function (a, k) { return a[this.thread.y * 64 + this.thread.x] * k; }',
        {
          output: [64, 32],
        },
      );
      const values = new Float32Array(2048).fill(2);
      kernel(values, 0.5);
      kernel(values, 0.5);
      const calls = meters.glCallsOf(() => kernel(values, 0.5)).filter((name) => name !== 'isContextLost');

      const gl = gpu.context;
      const arrays = {};
      for (const name of ['texSubImage2D', 'readPixels']) {
        const method = gl[name];
        gl[name] = (...args) => {
          arrays[name] = args.at(-1);
          method.apply(gl, args);
        };
      }
      const rows = kernel(values, 0.5);
      const rowsShareTheRead = rows.every((row) => row.buffer === arrays.readPixels.buffer);
      return { calls, isOwnArray: arrays.texSubImage2D === values, rowsShareTheRead };
    });
    expect(calls).toEqual(['texSubImage2D', 'drawArrays', 'readPixels', 'getError']);
    expect([isOwnArray, rowsShareTheRead]).toEqual([true, true]);
  });

  test(`tiles of several rows land in order, whatever the height @${mode}`, async ({ lockstep }) => {
    await open(lockstep, mode);
    const outcomes = await lockstep.evaluate(async () => {
      const { matrixProduct } = await import('/tests/cases/support/webgl.js');
      const { expect } = await import('/tests/harness/expect.js');
      const { gpu, meters } = globalThis;
      return [132, 133, 135].map((height) => {
        const { kernel, args, want } = matrixProduct(gpu, {}, { height });
        expect(kernel(...args), want);
        const draws = meters.glCallsOf(() => kernel(...args)).filter((name) => name === 'drawArrays');
        return { isTiled: kernel.explain(...args).tile.rows > 1, draws: draws.length };
      });
    });
    // WebGL2 reads each target straight into place. WebGL1 must merge them first.
    expect(outcomes).toEqual(Array(3).fill({ isTiled: true, draws: mode === 'webgl2' ? 1 : 2 }));
  });

  test(`kernels that take turns make no object and ask for no error @${mode}`, async ({ lockstep }) => {
    await open(lockstep, mode);
    const calls = await lockstep.evaluate(() => {
      const { gpu, meters } = globalThis;
      const sizes = Array.from({ length: 12 }, (_, i) => 20000 + 1000 * i);
      const kernels = sizes.map((size) =>
        gpu.createKernel('function (a) { return a[this.thread.x] + 1; }', { output: [size], pipeline: true }),
      );
      const turn = () => kernels.reduce((data, kernel) => kernel(data), new Float32Array(9000));
      for (let i = 0; i < 3; i++) turn();
      return meters.glCallsOf(turn);
    });
    expect(calls.filter((name) => /^(create|delete|get|link)/.test(name))).toEqual([]);
    expect(calls.filter((name) => name === 'drawArrays')).toHaveLength(12);
  });
}

for (const mode of ['webgl2', 'cpu']) {
  test(`calls, failures and kernels leave nothing behind @${mode}`, async ({ lockstep }) => {
    test.slow();
    await open(lockstep, mode);
    const growth = await lockstep.evaluate(() => {
      const { gpu, meters } = globalThis;
      // Large inputs, so that a leak of any one of them would outgrow the heap's spare room.
      const padding = `/* ${'x'.repeat(20000)} */`;
      const source = `function (a, k) { ${padding} return a[this.thread.x] * k; }`;
      const kernel = gpu.createKernel(source, { output: [3], pipeline: true, immutable: true });
      const values = Array.from({ length: 400 }, (_, i) => i);
      let failures = 0;
      const failing = (action) => {
        try {
          action();
        } catch {
          failures++;
        }
      };
      const twin = gpu.createKernel(source, { output: [3] });
      twin(values, 1);
      return {
        calls: meters.growthOver(10000, (i) => kernel(values, i % 2 ? i : 0.5).delete()),
        badItems: meters.growthOver(10000, () => failing(() => kernel([...values.slice(1), 'text'], 1))),
        badSources: meters.growthOver(500, () => {
          const broken = gpu.createKernel(`function () { ${padding} return missing; }`, { output: [1] });
          failing(broken);
          broken.destroy();
        }),
        kernels: meters.growthOver(1000, () => {
          const passing = gpu.createKernel(source, { output: [3], pipeline: true });
          passing(values, 1);
          passing.destroy();
        }),
        failures,
      };
    });
    expect(growth).toEqual({ calls: FLAT, badItems: FLAT, badSources: FLAT, kernels: FLAT, failures: 10516 });
  });

  test(`an argument that changes on every call is compiled for a few times @${mode}`, async ({
    lockstep,
  }) => {
    await open(lockstep, mode);
    const compiles = await lockstep.evaluate(() => {
      const { gpu, meters } = globalThis;
      const kernel = gpu.createKernel('function (a, k) { return a[this.thread.x] * k; }', { output: [2] });
      const calls = meters.glCallsOf(() => {
        for (let i = 0; i < 100; i++) kernel(new Float32Array(2 + i), (i - 20) ** 5 / 2);
      });
      return calls.filter((name) => name === 'linkProgram').length + meters.wasm.modules - 1;
    });
    expect(compiles).toBeGreaterThan(1);
    expect(compiles).toBeLessThan(7);
  });

  test(`a hundred million cells @${mode}`, async ({ lockstep }) => {
    test.slow();
    await open(lockstep, mode);
    const samples = await lockstep.evaluate(async () => {
      const { gpu } = globalThis;
      const kernel = gpu.createKernel('function () { return this.thread.x % 1000; }', { output: [1e8 + 3] });
      const cells = kernel();
      await gpu.destroy();
      return [cells.length, cells[7], cells[54_321_987], cells[1e8 + 2]];
    });
    expect(samples).toEqual([1e8 + 3, 7, 987, 2]);
  });
}

test('a heavy job is split into several draws @webgl2', async ({ lockstep }) => {
  await open(lockstep, 'webgl2');
  const { draws, wrong } = await lockstep.evaluate(() => {
    const { gpu, meters } = globalThis;
    // The compiler must assume that the loop runs to its end.
    const source = `function (a) {
      let sum = this.thread.y * 1000 + this.thread.x;
      for (let i = 0; i < 20000; i++) { if (a[i] < 0) break; sum += a[i]; }
      return sum;
    }`;
    const kernel = gpu.createKernel(source, { output: [999, 333] });
    let rows;
    const calls = meters.glCallsOf(() => (rows = kernel([1, 2, -1])));
    const wrong = rows.findIndex((row, y) => row.some((cell, x) => cell !== y * 1000 + x + 3));
    return { draws: calls.filter((name) => name === 'drawArrays').length, wrong };
  });
  expect(draws).toBeGreaterThan(3);
  expect(wrong).toBe(-1);
});

test("the CPU's memory is given back after a large job @cpu", async ({ lockstep }) => {
  await open(lockstep, 'cpu');
  await lockstep.evaluate(() => {
    const { gpu } = globalThis;
    const constants = { kept: [4, 5] };
    globalThis.small = gpu.createKernel('function () { return this.constants.kept[1]; }', {
      output: [1],
      constants,
    });
    globalThis.small();
    gpu.createKernel('function () { return 1; }', { output: [2 ** 24] })();
  });
  const state = () =>
    lockstep.evaluate(() => [
      globalThis.small()[0],
      globalThis.meters.wasm.kernelMemory.buffer.byteLength < 2 ** 22,
    ]);
  expect(await state()).toEqual([5, false]);
  await expect.poll(state, { timeout: 15_000 }).toEqual([5, true]);
});

test('a pipeline kernel reuses the memory of the result that it overwrites @cpu', async ({ lockstep }) => {
  const outcome = await lockstep.evaluate(() => {
    const source = 'function (m) { return m[this.thread.x][this.thread.y] + 1; }';
    const step = new GPU({ mode: 'cpu' }).createKernel(source, { output: [2, 2], pipeline: true });
    const first = step([Float32Array.of(1, 2), Float32Array.of(3, 4)]);
    const { buffer } = first[0];
    const second = step(first);
    return [second[0].buffer === buffer, ...second[0], ...second[1]];
  });
  expect(outcome).toEqual([true, 3, 4, 5, 6]);
});

test('a pipeline result is whole again after its rows were replaced, or its shape changed @cpu', async ({
  lockstep,
}) => {
  const results = await lockstep.evaluate(() => {
    const source = 'function (k) { return k + this.thread.z * 4 + this.thread.y * 2 + this.thread.x; }';
    const settings = { output: [2, 2, 2], pipeline: true, dynamicOutput: true };
    const count = new GPU({ mode: 'cpu' }).createKernel(source, settings);
    const plain = (planes) => planes.map((rows) => rows.map((row) => [...row]));
    const first = count(0);
    first[0][1] = [-1, -1];
    first[1].pop();
    return [plain(count(10)), plain(count.setOutput([1, 4, 1])(0))];
  });
  expect(results.map(JSON.stringify)).toEqual([
    '[[[10,11],[12,13]],[[14,15],[16,17]]]',
    '[[[0],[2],[4],[6]]]',
  ]);
});

const DROPPERS = {
  textures() {
    const options = { output: [4], pipeline: true, immutable: true };
    const kernel = globalThis.gpu.createKernel('function (k) { return k; }', options);
    for (let i = 0; i < 500; i++) kernel(i);
  },
  kernels() {
    for (let i = 0; i < 250; i++)
      globalThis.gpu.createKernel(`function () { return ${i}; }`, { output: [4] })();
  },
  'device arrays': () => {
    for (let i = 0; i < 500; i++) globalThis.gpu.deviceArrayFrom([i, 1, 2, 3]);
  },
};

for (const [things, drop] of Object.entries(DROPPERS)) {
  test(`${things} that are dropped are reclaimed @webgl2`, async ({ lockstep, browserName }) => {
    await open(lockstep, 'webgl2');
    await lockstep.evaluate(drop);
    const collect = async () => {
      // Firefox cannot be asked to collect, only provoked.
      if (browserName === 'chromium') await lockstep.requestGC();
      else await lockstep.evaluate(() => Array.from({ length: 20 }, () => new ArrayBuffer(2 ** 24)).length);
      return lockstep.evaluate(() => globalThis.meters.glObjects.size);
    };
    await expect.poll(collect, { timeout: 20_000, intervals: [100] }).toBeLessThan(200);
  });
}
