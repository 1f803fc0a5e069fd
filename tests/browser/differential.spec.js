// Random kernels on each backend, widened and not, against the JavaScript engine. `npm run fuzz` runs more.
import { compareSeedInPage } from '../differential/in-page.js';
import { expect, test } from './fixtures.js';

const SEEDS_A_TEST = 50;
const TESTS = 2;

for (const mode of ['webgl2', 'webgl', 'cpu']) {
  for (let batch = 0; batch < TESTS; batch++) {
    test(`random kernels, batch ${batch + 1} @${mode}`, async ({ lockstep, browserName }) => {
      test.setTimeout(600_000); // a software renderer may take seconds over one shader
      // Each browser takes seeds of its own.
      const first = (batch + (browserName === 'firefox' ? TESTS : 0)) * SEEDS_A_TEST;
      const total = { cells: 0, judged: 0 };
      for (let seed = first; seed < first + SEEDS_A_TEST; seed++) {
        const { failure, cells, judged } = await lockstep.evaluate(compareSeedInPage, {
          seed,
          modes: [mode],
        });
        expect(failure).toBeUndefined();
        total.cells += cells;
        total.judged += judged;
      }
      expect(total.judged, 'most cells are compared').toBeGreaterThan(total.cells / 2);
      expect(await lockstep.evaluate(() => globalThis.webglDraws > 0)).toBe(mode !== 'cpu');
    });
  }
}
