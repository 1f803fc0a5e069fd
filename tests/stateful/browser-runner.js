// Runs sequences in a page of the browser that LOCKSTEP_BROWSERS names.
import * as playwright from '@playwright/test';
import { serve } from '../../web/scripts/serve.js';
import { root } from '../../web/scripts/shell.js';
import { chooseTargets, launch } from '../targets/targets.js';
import { TEST_PAGE, askForCode, watchShaders } from '../targets/test-page.js';
import { checkSeedInPage } from './in-page.js';

export async function open() {
  const [target] = chooseTargets(process.env.LOCKSTEP_BROWSERS);
  const server = await serve(root);
  const browser = await launch(target, playwright);
  const page = await browser.newPage();
  const shaderFaults = await watchShaders(page);
  let hasDrawn = false;

  async function load() {
    await page.goto(server.url + TEST_PAGE);
    await askForCode(page);
  }
  await load();

  return {
    async check(options) {
      const { operations, failure } = await page.evaluate(checkSeedInPage, options);
      hasDrawn ||= await page.evaluate(() => globalThis.gpuRuns > 0);
      const [fault] = shaderFaults();
      // A failure may leave the page unfit for the next seed.
      if (failure) await load();
      return { operations, failure: failure ?? (fault && `seed ${options.seed}: ${fault}`) };
    },
    hasDrawn: () => hasDrawn,
    async close() {
      await browser.close();
      server.close();
    },
  };
}
