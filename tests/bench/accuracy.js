// Measures each Math function on each backend and renderer. web/scripts/accuracy.js starts it.
import * as playwright from '@playwright/test';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { format, resolveConfig } from 'prettier';
import { serve } from '../../web/scripts/serve.js';
import { root } from '../../web/scripts/shell.js';
import { chooseBrowsers } from '../browser/browsers.js';
import { SWEEPS } from '../cases/support/math-sweeps.js';

const DOCUMENT = join(root, 'web/docs/math.md');
const SECTION = /(?<=<!-- accuracy -->)[^]*(?=<!-- \/accuracy -->)/;
const ARGUMENTS = 300_000;
const MODES = { cpu: 'CPU', webgpu: 'WebGPU', webgl2: 'WebGL2', webgl: 'WebGL1' };

async function measureInPage({ mode, count }) {
  const { SWEEPS, worstError } = await import('/tests/cases/support/math-sweeps.js');
  const gpu = new globalThis.GPU({ mode });
  const errors = [];
  for (const sweep of SWEEPS) errors.push((await worstError(gpu, {}, sweep, count)).error);
  await gpu.destroy();
  return errors;
}

const server = await serve(root);
const columns = new Map();
const renderers = [];
for (const { name, browserName, launchOptions } of chooseBrowsers(process.env.LOCKSTEP_BROWSERS)) {
  const browser = await playwright[browserName].launch(launchOptions);
  const page = await browser.newPage();
  await page.goto(`${server.url}/tests/browser/page.html`);
  const [renderer, adapter] = await page.evaluate(async () => {
    const { adapterName, rendererName } = await import('/demos/shared/renderer.js');
    return [rendererName(), await adapterName()];
  });
  const webgpu = adapter ? `Its WebGPU adapter is \`${adapter}\`.` : 'It has no WebGPU adapter.';
  renderers.push(`- ${name} ${browser.version()} draws with \`${renderer}\`. ${webgpu}`);
  for (const [mode, title] of Object.entries(MODES)) {
    if (mode === 'webgpu' && !adapter) continue;
    // WebAssembly gives the same bits everywhere.
    const heading = mode === 'cpu' ? title : `${title}, ${name}`;
    if (!columns.has(heading))
      columns.set(heading, await page.evaluate(measureInPage, { mode, count: ARGUMENTS }));
  }
  await browser.close();
}
server.close();

const errors = [...columns.values()];
const rows = [
  ['Function', ...columns.keys()],
  ['---', ...errors.map(() => '--:')],
  ...SWEEPS.map(({ name, floor }, i) => [
    `\`${name}\`${floor === 1 ? ' †' : ''}`,
    ...errors.map((column) => column[i].toExponential(1)),
  ]),
];
const table = rows.map((cells) => `| ${cells.join(' | ')} |`).join('\n');
const report = `\n\n${table}\n\n${renderers.join('\n')}\n\n`;
const style = { ...(await resolveConfig(DOCUMENT)), filepath: DOCUMENT };
console.log(await format(report, style));
const text = readFileSync(DOCUMENT, 'utf8').replace(SECTION, () => report);
writeFileSync(DOCUMENT, await format(text, style));
