// The result that each golden file claims, on every backend, widened and not.
import { goldens } from '../harness/goldens.js';
import { VARIANTS } from '../harness/variants.js';
import { expect, test } from './fixtures.js';

async function runInPage({ name, sections, variant, widen }) {
  const { runCase } = await import('/tests/harness/run-case.js');
  globalThis.currentWork = `golden ${name} @${variant}`;
  const { output, ...settings } = JSON.parse(sections.settings);
  delete settings.needsInt32;
  const [args, want] = [JSON.parse(sections.arguments), JSON.parse(sections.result)];
  await runCase({ kernel: sections.kernel, output, args, want, settings: { ...settings, widen } }, variant);
}

for (const variant of Object.keys(VARIANTS)) {
  test(`golden results @${variant}`, async ({ kernelPage }) => {
    test.slow();
    for (const { name, sections } of goldens) {
      if (JSON.parse(sections.settings).needsInt32 && VARIANTS[variant].mode === 'webgl') continue;
      for (const widen of [true, false]) {
        await expect(
          kernelPage.evaluate(runInPage, { name, sections, variant, widen }),
          name,
        ).resolves.toBeUndefined();
      }
    }
  });
}
