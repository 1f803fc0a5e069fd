// npm run bench [-- options]: web/docs/performance.md lists them.
import { parseArgs } from 'node:util';
import { RACES } from '../../tests/bench/contenders.js';
import { CODES } from '../../tests/bench/shader-code.js';
import { runWithBrowsers } from './playwright.js';
import { stop } from './shell.js';

const text = { type: 'string' };
const texts = { type: 'string', multiple: true };
const { values } = parseArgs({
  options: {
    browser: text,
    code: text,
    only: texts,
    mode: texts,
    scale: text,
    runs: text,
    'no-scaling': { type: 'boolean' },
  },
});
const {
  browser = 'chromium',
  code = 'card',
  only,
  mode,
  scale = 1,
  runs = 5,
  'no-scaling': noScaling,
} = values;

if (mode?.some((name) => !Object.hasOwn(RACES, name)))
  stop(`--mode must be one of: ${Object.keys(RACES).join(', ')}.`);
if (!Object.hasOwn(CODES, code)) stop(`--code must be one of: ${Object.keys(CODES).join(', ')}.`);
if (!(scale > 0 && runs >= 1)) stop('--scale and --runs must be positive numbers.');

const options = {
  code,
  only: only ?? [''],
  modes: Object.keys(RACES).filter((name) => mode?.includes(name) ?? true),
  withScaling: !noScaling,
  scale: Number(scale),
  runs: Number(runs),
  // Only a whole run of the code that users get replaces the manual's figures.
  write: code === 'card' && !only && !mode && !noScaling && Number(scale) === 1,
};
process.exitCode = runWithBrowsers(browser, ['tests/bench/run.js', JSON.stringify(options)]) ? 0 : 1;
