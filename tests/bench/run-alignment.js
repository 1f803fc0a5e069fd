// Runs the alignment benchmark in one browser. web/scripts/bench-alignment.js starts it, with the options as JSON.
import * as playwright from '@playwright/test';
import { readFileSync, writeFileSync } from 'node:fs';
import { cpus } from 'node:os';
import { join } from 'node:path';
import { format, resolveConfig } from 'prettier';
import { serve } from '../../web/scripts/serve.js';
import { root } from '../../web/scripts/shell.js';
import { chooseBrowsers } from '../browser/browsers.js';
import { CONTENDERS } from './alignment.js';

const DOCUMENT = join(root, 'web/docs/device-arrays.md');
const SECTION = /(?<=<!-- bench -->)[^]*(?=<!-- \/bench -->)/;

async function measureInPage({ name, options }) {
  return (await import('/tests/bench/alignment.js')).measureAlignment(name, options);
}

const options = JSON.parse(process.argv[2]);
const [{ browserName, launchOptions }] = chooseBrowsers(process.env.LOCKSTEP_BROWSERS);
const server = await serve(root);
const browser = await playwright[browserName].launch(launchOptions);
const page = await browser.newPage();

const rows = ['| Way | Time (ms) | Speed |', '| --- | --: | --: |'];
let baseline;
for (const name of Object.keys(CONTENDERS)) {
  await page.goto(`${server.url}/tests/bench/page.html`);
  const ms = await page.evaluate(measureInPage, { name, options });
  baseline ??= ms;
  rows.push(`| ${name} | ${ms.toFixed(0)} | ${(baseline / ms).toFixed(1)}× |`);
  console.log(rows.at(-1));
}
const renderer = await page.evaluate(async () => (await import('/demos/shared/renderer.js')).rendererName());
const method =
  `Measured in ${browserName} ${browser.version()} on \`${renderer}\`, with ${cpus().length} cores of ` +
  `${cpus()[0].model}. Each time is the median of ${options.runs}.`;
await browser.close();
server.close();

console.log(method);
if (options.write) {
  const text = readFileSync(DOCUMENT, 'utf8').replace(
    SECTION,
    () => `\n\n${method}\n\n${rows.join('\n')}\n\n`,
  );
  writeFileSync(DOCUMENT, await format(text, { ...(await resolveConfig(DOCUMENT)), filepath: DOCUMENT }));
}
