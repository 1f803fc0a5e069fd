// Random kernels on each backend, widened and not, against the JavaScript engine. `npm run fuzz` runs more.
import { compareSeedInPage } from '../differential/in-page.js';
import { expect, test } from './fixtures.js';
import { planFor } from './plans.js';

/** WebGPU takes only the first of a target's seeds. */
const WEBGPU_SEEDS = { card: 30, software: 10 };

/** The other families take this share as many seeds again. Own rows are tuned only on the CPU. */
const SHARES = { general: 1, recurrences: 0.125, 'own-rows': 0.25 };

async function compareSeeds(page, target, mode, code, family = 'general') {
  const [first, planned] = planFor(target).seeds[code];
  const count = Math.ceil(
    SHARES[family] * (mode === 'webgpu' ? Math.min(planned, WEBGPU_SEEDS[code]) : planned),
  );
  test.setTimeout(900_000); // a driver may take seconds over one shader
  const total = { cells: 0, judged: 0 };
  for (let seed = first; seed < first + count; seed++) {
    const { failure, cells, judged } = await page.evaluate(compareSeedInPage, {
      seed,
      modes: [mode],
      family,
    });
    expect(failure).toBeUndefined();
    total.cells += cells;
    total.judged += judged;
  }
  // One seed of a few may be a large grid that rounding leaves open.
  expect(total.judged, 'many cells are compared').toBeGreaterThan(total.cells / (count < 10 ? 4 : 2));
  expect(await page.evaluate(() => globalThis.gpuRuns > 0)).toBe(mode !== 'cpu');
}

for (const mode of ['webgl2', 'webgl', 'webgpu', 'cpu']) {
  test(`random kernels @${mode}`, ({ kernelPage, target }) => compareSeeds(kernelPage, target, mode, 'card'));
  test(`random recurrences @${mode}`, ({ kernelPage, target }) =>
    compareSeeds(kernelPage, target, mode, 'card', 'recurrences'));
}

test('random own rows @cpu', ({ kernelPage, target }) =>
  compareSeeds(kernelPage, target, 'cpu', 'card', 'own-rows'));

for (const mode of ['webgl2', 'webgl', 'webgpu']) {
  test(`random kernels @${mode} @software`, ({ kernelPage, target }) =>
    compareSeeds(kernelPage, target, mode, 'software'));
}
