// npm run fuzz [-- options]: compares random kernels on web/dist as it was last built. web/docs/testing.md
// lists the options.
import { parseArgs } from 'node:util';
import { runWithBrowsers } from './playwright.js';
import { stop } from './shell.js';

const BACKENDS = ['interpreter', 'cpu', 'webgl2', 'webgl', 'webgpu'];

const text = (fallback) => ({ type: 'string', default: fallback });
const { values } = parseArgs({
  options: {
    browser: text('chromium'),
    code: text('card'),
    seed: text('0'),
    count: text('1000'),
    backends: { type: 'string' },
    'stop-after': text('10'),
  },
});
const options = {
  first: Number(values.seed),
  count: Number(values.count),
  stopAfter: Number(values['stop-after']),
  backends: values.backends?.split(',') ?? BACKENDS,
  mayLackWebGPU: values.backends === undefined,
};

if (![options.first, options.count, options.stopAfter].every(Number.isInteger))
  stop('--seed, --count and --stop-after must be whole numbers.');
if (!options.backends.every((name) => BACKENDS.includes(name)))
  stop(`--backends takes some of: ${BACKENDS}.`);
const args = ['tests/differential/run.js', JSON.stringify(options)];
process.exitCode = runWithBrowsers(values.browser, args, values.code) ? 0 : 1;
