// Opens page.html in the browser that LOCKSTEP_BROWSERS names.
import * as playwright from '@playwright/test';
import { cpus } from 'node:os';
import { serve } from '../../web/scripts/serve.js';
import { root } from '../../web/scripts/shell.js';
import { chooseBrowsers } from '../browser/browsers.js';
import { poseAsCard } from '../harness/pose-as-card.js';
import { codeFor, codeForAdapter } from './shader-code.js';

const namesIn = (page, withWebGPU) =>
  page.evaluate(async (withWebGPU) => {
    const { adapterName, rendererName } = await import('/demos/shared/renderer.js');
    return { renderer: rendererName(), adapter: withWebGPU ? await adapterName() : undefined };
  }, withWebGPU);

/** The renderer or the adapter, if Lockstep would give it other code than `code`. */
function misfit({ renderer, adapter }, code) {
  if (codeFor(renderer) !== code) return renderer;
  return adapter && codeForAdapter(adapter) !== code ? adapter : undefined;
}

/** `code` is a key of `CODES`. Returns the page, the `setting` that report.js describes, and `close`. */
export async function openPage(code, { withWebGPU = false } = {}) {
  const [{ browserName, launchOptions }] = chooseBrowsers(process.env.LOCKSTEP_BROWSERS);
  const server = await serve(root);
  const browser = await playwright[browserName].launch(launchOptions);
  async function close() {
    await browser.close();
    server.close();
  }
  const page = await browser.newPage();
  await page.goto(`${server.url}/tests/bench/page.html`);
  const names = await namesIn(page, withWebGPU);

  // The whole page is told the false names. None of the other libraries has code for a software renderer.
  if (code === 'card' && misfit(names, code)) {
    await page.addInitScript(poseAsCard);
    await page.reload();
  }
  const unfit = misfit(await namesIn(page, withWebGPU), code);
  if (unfit) {
    await close();
    throw new Error(`--code ${code} is not what Lockstep writes for ${unfit}.`);
  }

  const processor = `${cpus().length} cores of ${cpus()[0].model}`;
  return {
    page,
    setting: { browser: `${browserName} ${browser.version()}`, ...names, processor, code },
    close,
  };
}
