// Runs the benchmark in one browser. web/scripts/bench.js starts it, with the options as JSON.
import * as playwright from '@playwright/test';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { cpus } from 'node:os';
import { join } from 'node:path';
import { format, resolveConfig } from 'prettier';
import { serve } from '../../web/scripts/serve.js';
import { root, stop } from '../../web/scripts/shell.js';
import { chooseBrowsers } from '../browser/browsers.js';
import { chart } from './chart.js';
import { RACES } from './contenders.js';
import { tableRows } from './figures.js';
import { checkScaling } from './scaling.js';
import { WORKLOADS } from './workloads/index.js';

const DOCUMENT = join(root, 'web/docs/performance.md');
const SECTION = /(?<=<!-- bench -->)[^]*(?=<!-- \/bench -->)/;

async function measureInPage({ index, mode, options }) {
  const { RACES } = await import('/tests/bench/contenders.js');
  const { measure } = await import('/tests/bench/measure.js');
  const { WORKLOADS } = await import('/tests/bench/workloads/index.js');
  return measure(WORKLOADS[index], RACES[mode].contenders, options);
}

async function race(page, mode, workloads, options) {
  const rows = [];
  for (const workload of workloads) {
    // A fresh page, so that no library's pool weighs on the next workload.
    await page.reload();
    const results = await page.evaluate(measureInPage, { index: WORKLOADS.indexOf(workload), mode, options });
    console.log(
      mode,
      workload.name,
      JSON.stringify(results, (_, value) => value.toFixed?.(1) ?? value),
    );
    if (results.Lockstep.failure)
      stop(`Lockstep failed ${workload.name} on ${mode}: ${results.Lockstep.failure}`);
    rows.push({ name: workload.name, results });
  }
  return rows;
}

function markdownTable([heading, ...rows]) {
  const rule = heading.map((_, i) => (i === 0 ? '---' : '--:'));
  return [heading, rule, ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n');
}

const { only, modes, ...options } = JSON.parse(process.argv[2]);
const workloads = WORKLOADS.filter(({ name }) => name.toLowerCase().includes(only.toLowerCase()));
if (workloads.length === 0) stop(`No workload's name contains '${only}'.`);

const [{ browserName, launchOptions }] = chooseBrowsers(process.env.LOCKSTEP_BROWSERS);
const server = await serve(root);
const browser = await playwright[browserName].launch(launchOptions);
const page = await browser.newPage();
await page.goto(`${server.url}/tests/bench/page.html`);

const renderer = await page.evaluate(async () => (await import('/demos/shared/renderer.js')).rendererName());
const sections = [
  `Measured in ${browserName} ${browser.version()} on \`${renderer}\`, with ${cpus().length} cores of ` +
    `${cpus()[0].model}. Each time is the median of ${options.runs}.`,
];
const charts = new Map();
for (const mode of modes) {
  const { title, contenders } = RACES[mode];
  const rows = await race(page, mode, workloads, options);
  charts.set(`performance-${mode}.svg`, chart(title, rows));
  sections.push(`### ${title}`, `![${title}: speed against GPU.js](images/performance-${mode}.svg)`);
  sections.push(markdownTable(tableRows(rows, Object.keys(contenders))));
}
const scaling = await checkScaling(page, workloads, { ...options, runs: Math.min(options.runs, 3) });
sections.push('### At ten times the job', markdownTable(scaling.rows));
await browser.close();
server.close();

const report = `\n\n${sections.join('\n\n')}\n\n`;
const style = { ...(await resolveConfig(DOCUMENT)), filepath: DOCUMENT };
console.log(`\n${await format(report, style)}`);
if (options.write) {
  writeFileSync(
    DOCUMENT,
    await format(
      readFileSync(DOCUMENT, 'utf8').replace(SECTION, () => report),
      style,
    ),
  );
  mkdirSync(join(root, 'web/docs/images'), { recursive: true });
  for (const [file, svg] of charts) writeFileSync(join(root, 'web/docs/images', file), svg);
}
if (!scaling.ok) stop('Time or memory grew faster than the job.');
