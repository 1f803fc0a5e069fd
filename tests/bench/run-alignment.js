// Runs the alignment benchmark in one browser. web/scripts/bench-alignment.js starts it, with the options as JSON.
import { codesOf } from '../../demos/alignment/scoring.js';
import { stop } from '../../web/scripts/shell.js';
import { JOBS } from './alignment-jobs.js';
import { hasParasail, measureParasail } from './alignment-parasail.js';
import { contendersOf } from './alignment.js';
import { formatRatio } from './figures.js';
import { print, publish } from './manual.js';
import { openPage } from './open-page.js';
import { adapterLine, markdownTable, methodLine } from './report.js';

const NO_PARASAIL = '`parasail_aligner` is not installed, so the native ceiling is left out.';
const HEADING = ['Way', 'Time, ms', 'Million cells a second', 'Times as fast as the loop'];

const { code, write, ...options } = JSON.parse(process.argv[2]);
const { page, setting, close } = await openPage(code, { withWebGPU: true }).catch((error) =>
  stop(error.message),
);

async function measureInPage([job, contender, options]) {
  return (await import('/tests/bench/alignment.js')).measureAlignment(job, contender, options);
}

/** Each as `{ name, ms }`, with the plain loop first. */
async function timesOf(job, sequences) {
  const times = [];
  for (const contender of contendersOf(job)) {
    if (contender.mode === 'webgpu' && !setting.adapter) continue;
    await page.reload();
    const ms = await page.evaluate(measureInPage, [job, contender, options]);
    console.log(`${job}: ${contender.name}: ${ms.toFixed(1)} ms`);
    times.push({ name: contender.name, ms });
  }
  if (!hasParasail()) return times;
  const { parasail, plain, scoresOf } = JOBS[job];
  const scores = scoresOf(plain(...sequences.map(codesOf)));
  const { name, ms } = measureParasail(parasail, sequences, scores, options.runs);
  return [...times, { name: `parasail, \`${name}\``, ms }];
}

const figure = (value) => value.toLocaleString('en', { maximumSignificantDigits: 3 });

async function reportOn(job) {
  const sequences = JOBS[job].sequences(options.length);
  const [query, ...subjects] = sequences;
  const [height, width] = [query.length, subjects.join('').length];
  const times = await timesOf(job, sequences);
  const rows = times.map(({ name, ms }) => [
    name,
    figure(ms),
    figure((height * width) / ms / 1000),
    formatRatio(times[0].ms / ms),
  ]);
  const size = [height, width].map((length) => length.toLocaleString('en')).join(' by ');
  const spread = subjects.length > 1 ? ` in ${subjects.length} sequences` : '';
  return `**${JOBS[job].title}.** ${size} letters${spread}.\n\n${markdownTable([HEADING, ...rows])}`;
}

const sections = [`${methodLine(setting, options.runs)} ${adapterLine(setting)}`];
if (!hasParasail()) sections.push(NO_PARASAIL);
try {
  for (const job of Object.keys(JOBS)) sections.push(await reportOn(job));
} finally {
  await close();
}
const report = sections.join('\n\n');
await print(report);
if (write) await publish('recurrences.md', report);
