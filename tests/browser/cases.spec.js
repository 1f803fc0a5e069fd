// Runs tests/cases: one test for each file and variant, one step for each case.
import { readdirSync } from 'node:fs';
import { VARIANTS, runsOn } from '../harness/variants.js';
import { expect, test } from './fixtures.js';

const folder = new URL('../cases/', import.meta.url);
const only = process.env.LOCKSTEP_CASE ?? '';

/** These run on a software renderer's code too, which differs in its division and its tiles. */
const ALSO_AS_SOFTWARE = ['math-whole-numbers.js', 'tuning.js'];

/** A recurrence differs only on WebGPU, where it then uses no workgroup memory. */
const runsAsSoftware = (file, variant) =>
  (ALSO_AS_SOFTWARE.includes(file) && variant !== 'cpu') ||
  (file === 'recurrences.js' && variant === 'webgpu');

async function failureInPage({ file, index, variant }) {
  const { default: cases } = await import(`/tests/cases/${file}`);
  const { runCase } = await import('/tests/harness/run-case.js');
  globalThis.currentWork = `${file} @${variant}: ${cases[index].name}`;
  return runCase(cases[index], variant).then(
    () => undefined,
    (error) => String(error?.message ?? error),
  );
}

for (const file of readdirSync(folder).filter((name) => name.endsWith('.js'))) {
  const { default: cases } = await import(new URL(file, folder));

  for (const variant of Object.keys(VARIANTS)) {
    const chosen = cases.filter((testCase) => runsOn(testCase, variant) && testCase.name.includes(only));
    if (chosen.length === 0) continue;

    async function runChosen({ kernelPage, target }) {
      test.slow();
      for (const testCase of chosen) {
        await test.step(testCase.name, async (step) => {
          const lacking = testCase.needs?.find((need) => target.lacks?.includes(need));
          step.skip(lacking !== undefined, lacking);
          const index = cases.indexOf(testCase);
          const failure = await kernelPage.evaluate(failureInPage, { file, index, variant });
          expect.soft(failure, testCase.name).toBeUndefined();
        });
      }
    }

    test(`${file} @${variant}`, runChosen);
    if (runsAsSoftware(file, variant)) test(`${file} @${variant} @software`, runChosen);
  }
}
