// Runs the alignment benchmark in one browser. web/scripts/bench-alignment.js starts it, with the options as JSON.
import { stop } from '../../web/scripts/shell.js';
import { CONTENDERS, PLAIN } from './alignment.js';
import { formatRatio } from './figures.js';
import { print, publish } from './manual.js';
import { openPage } from './open-page.js';
import { markdownTable, methodLine } from './report.js';

async function measureInPage({ name, options }) {
  return (await import('/tests/bench/alignment.js')).measureAlignment(name, options);
}

const { code, write, ...options } = JSON.parse(process.argv[2]);
const { page, setting, close } = await openPage(code).catch((error) => stop(error.message));
const times = {};
for (const name of Object.keys(CONTENDERS)) {
  await page.reload();
  times[name] = await page.evaluate(measureInPage, { name, options });
  console.log(name, times[name].toFixed(1));
}
await close();

const rows = Object.entries(times).map(([name, ms]) => [name, ms.toFixed(1), formatRatio(times[PLAIN] / ms)]);
const table = markdownTable([['Way', 'Time, ms', 'Times as fast as plain JavaScript'], ...rows]);
const report = `${methodLine(setting, options.runs)}\n\n${table}`;
await print(report);
if (write) await publish('device-arrays.md', report);
