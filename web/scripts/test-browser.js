// npm run test:browser [-- [--browsers a,b] [--code software] Playwright's arguments]: tests the last build.
import { browserSuite } from './suites.js';
import { summary } from './tally.js';

const args = process.argv.slice(2);
const take = (option) => (args.includes(option) ? args.splice(args.indexOf(option), 2)[1] : undefined);
const choices = { browsers: take('--browsers'), code: take('--code') };

const result = browserSuite(choices, args);
console.log(`\n${result.table ?? ''}\n\n${summary(result)}`);
process.exitCode = result.failed > 0 ? 1 : 0;
