// npm run bench [-- options]: web/docs/performance.md lists them.
import { parseArgs } from 'node:util';
import { RACES } from '../../tests/bench/contenders.js';
import { runWithBrowsers } from './playwright.js';
import { stop } from './shell.js';

const text = { type: 'string' };
const { values } = parseArgs({ options: { browser: text, only: text, mode: text, scale: text, runs: text } });
const { browser = 'chromium', only = '', mode, scale = 1, runs = 5 } = values;

if (mode && !Object.hasOwn(RACES, mode)) stop(`--mode must be one of: ${Object.keys(RACES).join(', ')}.`);
if (!(scale > 0 && runs >= 1)) stop('--scale and --runs must be positive numbers.');

const options = {
  only,
  modes: mode ? [mode] : Object.keys(RACES),
  scale: Number(scale),
  runs: Number(runs),
  // Only a whole run replaces the manual's figures.
  write: !only && !mode && Number(scale) === 1,
};
process.exitCode = runWithBrowsers(browser, ['tests/bench/run.js', JSON.stringify(options)]) ? 0 : 1;
