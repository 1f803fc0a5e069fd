// npm run fuzz [-- options]: compares random kernels on web/dist as it was last built. web/docs/testing.md
// lists the options.
import { parseArgs } from 'node:util';
import { FAMILIES } from '../../tests/differential/families.js';
import { runWithBrowsers } from './playwright.js';
import { stop } from './shell.js';

const MODES = ['cpu', 'webgl2', 'webgl', 'webgpu'];

const text = (fallback) => ({ type: 'string', default: fallback });
const { values } = parseArgs({
  options: {
    browser: text('chromium'),
    code: text('card'),
    family: text('general'),
    seed: text('0'),
    count: text('1000'),
    backends: { type: 'string' },
    'stop-after': text('10'),
  },
});
// The interpreter computes each cell by itself, so it cannot read an earlier one.
const backends = { recurrences: MODES, doubles: ['cpu'] }[values.family] ?? ['interpreter', ...MODES];
const families = [...Object.keys(FAMILIES), 'doubles'];
const options = {
  family: values.family,
  first: Number(values.seed),
  count: Number(values.count),
  stopAfter: Number(values['stop-after']),
  backends: values.backends?.split(',') ?? backends,
  mayLackWebGPU: values.backends === undefined,
};

if (![options.first, options.count, options.stopAfter].every(Number.isInteger))
  stop('--seed, --count and --stop-after must be whole numbers.');
if (!options.backends.every((name) => backends.includes(name)))
  stop(`--backends takes some of: ${backends}.`);
if (!families.includes(options.family)) stop(`--family takes one of: ${families}.`);
const args = ['tests/differential/run.js', JSON.stringify(options)];
process.exitCode = runWithBrowsers(values.browser, args, values.code) ? 0 : 1;
