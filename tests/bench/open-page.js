// Opens page.html in the browser that LOCKSTEP_BROWSERS names.
import * as playwright from '@playwright/test';
import { cpus } from 'node:os';
import { serve } from '../../web/scripts/serve.js';
import { root } from '../../web/scripts/shell.js';
import { chooseBrowsers } from '../browser/browsers.js';
import { poseAsCard } from '../harness/pose-as-card.js';
import { codeFor } from './shader-code.js';

const rendererIn = (page) =>
  page.evaluate(async () => (await import('/demos/shared/renderer.js')).rendererName());

/** `code` is a key of `CODES`. Returns the page, the `setting` that `methodLine` describes, and `close`. */
export async function openPage(code) {
  const [{ browserName, launchOptions }] = chooseBrowsers(process.env.LOCKSTEP_BROWSERS);
  const server = await serve(root);
  const browser = await playwright[browserName].launch(launchOptions);
  async function close() {
    await browser.close();
    server.close();
  }
  const page = await browser.newPage();
  await page.goto(`${server.url}/tests/bench/page.html`);
  const renderer = await rendererIn(page);

  // The whole page is told the false name. None of the other libraries chooses its code by it.
  if (code === 'card' && codeFor(renderer) !== code) {
    await page.addInitScript(poseAsCard);
    await page.reload();
  }
  if (codeFor(await rendererIn(page)) !== code) {
    await close();
    throw new Error(`--code ${code} is not what Lockstep writes for ${renderer}.`);
  }

  const processor = `${cpus().length} cores of ${cpus()[0].model}`;
  return {
    page,
    setting: { browser: `${browserName} ${browser.version()}`, renderer, processor, code },
    close,
  };
}
