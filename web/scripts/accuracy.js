// npm run accuracy [-- --browsers chromium,firefox]: measures Math, and rewrites the table in web/docs/math.md.
import { parseArgs } from 'node:util';
import { runWithBrowsers } from './playwright.js';

const { values } = parseArgs({ options: { browsers: { type: 'string' } } });
process.exitCode = runWithBrowsers(values.browsers, ['tests/bench/accuracy.js']) ? 0 : 1;
