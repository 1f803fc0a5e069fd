// npm run bench:alignment [-- options]: web/docs/recurrences.md lists them.
import { parseArgs } from 'node:util';
import { runWithBrowsers } from './playwright.js';
import { stop } from './shell.js';

const FULL_LENGTH = 1000;

const text = { type: 'string' };
const { values } = parseArgs({ options: { browser: text, length: text, runs: text } });
const [length, runs] = [values.length ?? FULL_LENGTH, values.runs ?? 3].map(Number);
if (![length, runs].every((n) => Number.isInteger(n) && n > 0))
  stop('--length and --runs must be whole numbers above 0.');

const options = JSON.stringify({ code: 'card', length, runs, write: length === FULL_LENGTH });
process.exitCode = runWithBrowsers(values.browser ?? 'chromium', ['tests/bench/run-alignment.js', options])
  ? 0
  : 1;
