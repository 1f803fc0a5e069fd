// Random sequences of calls on each backend, against a model and fresh kernels. `npm run fuzz:stateful` runs more.
import { checkSeedInPage } from '../stateful/in-page.js';
import { expect, test } from './fixtures.js';

/** The first seed, and how many. */
const SEEDS = { webgl2: [0, 6], webgl: [6, 6], webgpu: [12, 8], cpu: [200, 40] };

for (const [mode, [first, count]] of Object.entries(SEEDS)) {
  test(`random sequences @${mode}`, async ({ kernelPage }) => {
    test.setTimeout(300_000); // a driver may take seconds over one shader
    let steps = 0;
    for (let seed = first; seed < first + count; seed++) {
      const { operations, failure } = await kernelPage.evaluate(checkSeedInPage, { mode, seed });
      expect(failure).toBeUndefined();
      steps += operations.length;
    }
    expect(steps, 'few steps are skipped').toBeGreaterThan(10 * count);
    expect(await kernelPage.evaluate(() => globalThis.gpuRuns > 0)).toBe(mode !== 'cpu');
  });
}
