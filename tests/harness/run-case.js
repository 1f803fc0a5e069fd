// Runs one case of tests/cases in a page. web/docs/testing.md describes the format.
import { expect, expectError, watchedExpectError } from './expect.js';
import { runInJavaScript } from './reference.js';
import { VARIANTS } from './variants.js';
import { watchGpu } from './watch-gpu.js';

async function checkKernel({ kernel, output, args = [], settings, want, tolerance, refuse }, context) {
  const values = typeof args === 'function' ? args() : args;
  const all = { output, ...context.settings, ...settings };
  const expected = refuse ? undefined : (want ?? runInJavaScript(kernel, values, all));
  const result = await context.gpu.createKernel(kernel, all)(...values);
  if (!refuse) expect(result, expected, tolerance);
}

/** Resolves if the case holds on `variant`, and rejects with the reason if not. */
export async function runCase(testCase, variant) {
  watchGpu();
  const { GPU, gpuRuns: runsBefore } = globalThis;
  const { mode, settings } = VARIANTS[variant];
  const gpu = new GPU({ mode });
  const watched = watchedExpectError();
  const context = { gpu, GPU, mode, settings: { ...settings }, variant, expect, expectError: watched };
  const check = async () => (testCase.run ? testCase.run(context) : checkKernel(testCase, context));
  try {
    await (testCase.refuse ? expectError(check, testCase.refuse) : check());
  } finally {
    await gpu.destroy();
  }
  watched.requireAllAwaited();
  const mustDraw = mode !== 'cpu' && !testCase.refuse && testCase.draws !== false;
  if (mustDraw && globalThis.gpuRuns === runsBefore) throw new Error('nothing ran on the GPU');
}
