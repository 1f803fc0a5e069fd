// The benchmark is fair: everyone does the whole job, on the backend of the race, and nothing else is timed.
import { JOBS } from '../bench/alignment-jobs.js';
import { contendersOf } from '../bench/alignment.js';
import { RACES } from '../bench/contenders.js';
import { expect, test } from './fixtures.js';

const PAGE = '/tests/bench/page.html';

/** Runs every way of every workload twice, the second time on changed inputs. Returns what was amiss. */
async function auditInPage({ mode, name }) {
  const { RACES } = await import('/tests/bench/contenders.js');
  const { agrees, expectedValues } = await import('/tests/bench/agreement.js');
  const { sizeAt, workloadsOf } = await import('/tests/bench/workloads/index.js');
  const { tf } = globalThis.peers;
  const faults = [];

  const { tidy } = tf.engine();
  tf.engine().tidy = function (...args) {
    const result = tidy.apply(this, args);
    if (ArrayBuffer.isView(result)) faults.push('tidy was given values to search');
    return result;
  };

  const counts = { resources: 0, dispatches: 0 };
  function count(what, { prototype }, method, change) {
    const original = prototype[method];
    prototype[method] = function (...args) {
      counts[what] += change;
      return original.apply(this, args);
    };
  }
  for (const context of [WebGLRenderingContext, WebGL2RenderingContext]) {
    count('resources', context, 'createTexture', 1);
    count('resources', context, 'deleteTexture', -1);
  }
  if (mode === 'webgpu') {
    count('resources', GPUDevice, 'createBuffer', 1);
    count('resources', GPUBuffer, 'destroy', -1);
    count('dispatches', GPUComputePassEncoder, 'dispatchWorkgroups', 1);
  }
  // jax-js has no count of its arrays, but on a GPU each is a texture or a buffer.
  const arraysHeld = () => (name === 'jax-js' ? counts.resources : tf.engine().state.numTensors);

  /** In place, so that a library that remembered an array by its identity would be caught. */
  function changeInPlace(input) {
    if (Array.isArray(input)) input.forEach(changeInPlace);
    else input.reverse?.();
  }

  let waysRun = 0;
  for (const workload of workloadsOf(mode)) {
    const n = sizeAt(workload, 0.003);
    const inputs = workload.inputs(n);
    const entry = await RACES[mode].contenders[name](workload, n, inputs);
    for (const [way, run] of Object.entries(entry?.ways ?? {})) {
      const check = (isMet, fault) => isMet || faults.push(`${workload.name}, ${way}: ${fault}`);
      const expected = expectedValues(workload, n, inputs);
      const first = await run();
      const [held, runs, dispatches] = [arraysHeld(), globalThis.gpuRuns, counts.dispatches];
      // The others' inputs are copies, made before the clock starts.
      if (entry.gpu) inputs.forEach(changeInPlace);
      check(agrees(await run(), expectedValues(workload, n, inputs), workload), 'wrong values');
      check(agrees(first, expected, workload), 'the first result is wrong, or was overwritten');
      check(arraysHeld() === held || workload.leaksIn === name, 'leaks');
      const ranOnGpu = globalThis.gpuRuns > runs;
      const ranOnWebGPU = counts.dispatches > dispatches;
      check(ranOnGpu === (mode !== 'cpu') && ranOnWebGPU === (mode === 'webgpu'), 'ran on another backend');
      waysRun++;
    }
    const fallbacks = entry?.gpu?.kernels.filter((kernel) => kernel.fallbackReason) ?? [];
    faults.push(...fallbacks.map(({ fallbackReason }) => `${workload.name}: ${fallbackReason}`));
    await entry?.end?.();
  }
  return { faults, waysRun };
}

for (const [mode, { contenders }] of Object.entries(RACES)) {
  for (const name of Object.keys(contenders)) {
    if (name === 'JavaScript') continue;
    test(`${name} does each benchmark job afresh, rightly, and without leaks @${mode}`, async ({ page }) => {
      await page.goto(PAGE);
      const { faults, waysRun } = await page.evaluate(auditInPage, { mode, name });
      expect(faults).toEqual([]);
      expect(waysRun).toBeGreaterThanOrEqual(10);
    });
  }
}

test('TensorFlow.js follows the race from one version of WebGL to the other', async ({ page }) => {
  await page.goto(PAGE);
  const contexts = await page.evaluate(async () => {
    const { RACES } = await import('/tests/bench/contenders.js');
    const { WORKLOADS } = await import('/tests/bench/workloads/index.js');
    const [workload] = WORKLOADS;
    const contexts = [];
    for (const mode of ['webgl2', 'webgl', 'webgl2']) {
      const { ways } = await RACES[mode].contenders['TensorFlow.js'](workload, 16, workload.inputs(16));
      ways.operations();
      contexts.push(globalThis.peers.tf.backend().gpgpu.gl.constructor.name);
    }
    return contexts;
  });
  expect(contexts).toEqual(['WebGL2RenderingContext', 'WebGLRenderingContext', 'WebGL2RenderingContext']);
});

test('TensorFlow.js stays on the GPU when the race comes back to WebGPU @webgpu', async ({ page }) => {
  await page.goto(PAGE);
  const outcomes = await page.evaluate(async () => {
    const { RACES } = await import('/tests/bench/contenders.js');
    const { WORKLOADS } = await import('/tests/bench/workloads/index.js');
    const workload = WORKLOADS.find(({ name }) => name === 'Small calls');
    const outcomes = [];
    for (const mode of ['webgpu', 'cpu', 'webgpu']) {
      const { ways } = await RACES[mode].contenders['TensorFlow.js'](workload, 1, workload.inputs(1));
      const before = globalThis.gpuRuns;
      await ways.operations();
      outcomes.push(`${globalThis.peers.tf.getBackend()}: ${globalThis.gpuRuns - before}`);
    }
    return outcomes;
  });
  expect(outcomes).toEqual(['webgpu: 1', 'wasm: 0', 'webgpu: 1']);
});

async function alignInPage([job, contender]) {
  return (await import('/tests/bench/alignment.js')).measureAlignment(job, contender, {
    length: 12,
    runs: 1,
  });
}

for (const mode of ['webgl2', 'webgpu', 'cpu']) {
  test(`every way of aligning gives the result of the plain loops @${mode}`, async ({ page }) => {
    await page.goto(PAGE);
    for (const job of Object.keys(JOBS)) {
      for (const contender of contendersOf(job).filter((way) => way.mode === mode))
        await expect(page.evaluate(alignInPage, [job, contender]), contender.name).resolves.toBeGreaterThan(
          0,
        );
    }
  });
}
