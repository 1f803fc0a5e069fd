// Runs the benchmark in one browser. web/scripts/bench.js starts it, with the options as JSON.
import { stop } from '../../web/scripts/shell.js';
import { print, publish } from './manual.js';
import { openPage } from './open-page.js';
import { adapterLine, markdownTable, methodLine, reportRaces } from './report.js';
import { checkScaling } from './scaling.js';
import { WORKLOADS, runsIn } from './workloads/index.js';

async function measureInPage({ index, mode, options }) {
  const { RACES } = await import('/tests/bench/contenders.js');
  const { measure } = await import('/tests/bench/measure.js');
  const { WORKLOADS } = await import('/tests/bench/workloads/index.js');
  return measure(WORKLOADS[index], RACES[mode].contenders, options);
}

async function race(page, mode, workloads, options) {
  const rows = [];
  for (const workload of workloads.filter((workload) => runsIn(workload, mode))) {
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

function workloadsNamed(part) {
  const found = WORKLOADS.filter(({ name }) => name.toLowerCase().includes(part.toLowerCase()));
  return found.length > 0 ? found : stop(`No workload's name contains '${part}'.`);
}

const { only, modes: asked, code, withScaling, write, ...options } = JSON.parse(process.argv[2]);
const workloads = [...new Set(only.flatMap(workloadsNamed))];
const withWebGPU = asked.includes('webgpu');

const { page, setting, close } = await openPage(code, { withWebGPU }).catch((error) => stop(error.message));
const modes = asked.filter((mode) => mode !== 'webgpu' || setting.adapter);
if (modes.length === 0) {
  await close();
  stop(adapterLine(setting));
}
const races = {};
for (const mode of modes) races[mode] = await race(page, mode, workloads, options);
const scaling = withScaling
  ? await checkScaling(page, workloads, modes, { ...options, runs: Math.min(options.runs, 3) })
  : undefined;
await close();

const { markdown, charts } = reportRaces(races, 'performance');
const report = [
  methodLine(setting, options.runs),
  ...(withWebGPU ? [adapterLine(setting)] : []),
  markdown,
  ...(scaling ? ['### At ten times the job', markdownTable(scaling.rows)] : []),
].join('\n\n');
await print(report);
if (write) await publish('performance.md', report, charts);
if (scaling && !scaling.ok) stop('Time or memory grew faster than the job.');
