// npm run fuzz:stateful [-- options]: plays random sequences of calls on web/dist as it was last built.
// web/docs/testing.md lists the options.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { parseArgs } from 'node:util';
import { INGREDIENTS } from '../../tests/stateful/check-seed.js';
import { root, stop } from './shell.js';

const BACKENDS = ['cpu', 'webgl2', 'webgl', 'webgpu'];

const text = (fallback) => ({ type: 'string', default: fallback });
const { values } = parseArgs({
  options: {
    backend: text('cpu'),
    browser: { type: 'string' },
    code: text('card'),
    seed: text('0'),
    count: text('1000'),
    jobs: text('1'),
    without: text(''),
    'stop-after': text('10'),
  },
});
const options = {
  mode: values.backend,
  first: Number(values.seed),
  count: Number(values.count),
  stopAfter: Number(values['stop-after']),
  without: values.without.split(',').filter(Boolean),
  inBrowser: values.backend !== 'cpu' || values.browser !== undefined,
};
const jobs = Number(values.jobs);

if (![options.first, options.count, options.stopAfter].every(Number.isInteger))
  stop('--seed, --count and --stop-after must be whole numbers.');
if (!Number.isInteger(jobs) || jobs < 1 || (jobs > 1 && options.inBrowser))
  stop('--jobs must be a whole number from 1, and in a browser just 1.');
if (!BACKENDS.includes(options.mode)) stop(`--backend takes one of: ${BACKENDS.join(', ')}.`);
if (!options.without.every((name) => Object.values(INGREDIENTS).flat().includes(name))) {
  const lists = Object.entries(INGREDIENTS).map(([group, names]) => `  ${group}: ${names.join(', ')}`);
  stop(['--without takes some of these, with commas between them:', ...lists].join('\n'));
}

const argsFor = (share) => ['tests/stateful/run.js', JSON.stringify({ ...options, ...share })];

/** Runs one job's share of the seeds, and says whether they passed. */
async function runInNode(_, job) {
  const [start, end] = [job, job + 1].map((n) => Math.floor((n * options.count) / jobs));
  const args = argsFor({ first: options.first + start, count: end - start });
  const [status] = await once(spawn(process.execPath, args, { cwd: root, stdio: 'inherit' }), 'exit');
  return status === 0;
}

if (options.inBrowser) {
  const { runWithBrowsers } = await import('./playwright.js');
  process.exitCode = runWithBrowsers(values.browser ?? 'chromium', argsFor(), values.code) ? 0 : 1;
} else {
  const passed = await Promise.all(Array.from({ length: jobs }, runInNode));
  process.exitCode = passed.every(Boolean) ? 0 : 1;
}
