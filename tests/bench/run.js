// Runs the benchmark in one browser. web/scripts/bench.js starts it, with the options as JSON.
import { stop } from '../../web/scripts/shell.js';
import { print, publish } from './manual.js';
import { openPage } from './open-page.js';
import { markdownTable, methodLine, reportRaces } from './report.js';
import { checkScaling } from './scaling.js';
import { WORKLOADS } from './workloads/index.js';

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
      JSON.stringify(results, (_, value) => value.toFixed?.(2) ?? value),
    );
    if (results.Lockstep.failure)
      stop(`Lockstep failed ${workload.name} on ${mode}: ${results.Lockstep.failure}`);
    rows.push({ name: workload.name, results });
  }
  return rows;
}

const { only, modes, code, write, ...options } = JSON.parse(process.argv[2]);
const workloads = WORKLOADS.filter(({ name }) => name.toLowerCase().includes(only.toLowerCase()));
if (workloads.length === 0) stop(`No workload's name contains '${only}'.`);

const { page, setting, close } = await openPage(code).catch((error) => stop(error.message));
const races = {};
for (const mode of modes) races[mode] = await race(page, mode, workloads, options);
const scaling = await checkScaling(page, workloads, { ...options, runs: Math.min(options.runs, 3) });
await close();

const { markdown, charts } = reportRaces(races, 'performance');
const report = [
  methodLine(setting, options.runs),
  markdown,
  '### At ten times the job',
  markdownTable(scaling.rows),
].join('\n\n');
await print(report);
if (write) await publish('performance.md', report, charts);
if (!scaling.ok) stop('Time or memory grew faster than the job.');
