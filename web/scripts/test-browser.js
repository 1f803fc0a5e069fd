// npm run test:browser [-- [--browsers a,b] Playwright's arguments]: tests web/dist as it was last built.
import { browserSuite } from './suites.js';
import { summary } from './tally.js';

const args = process.argv.slice(2);
const at = args.indexOf('--browsers');
const browsers = at < 0 ? undefined : args.splice(at, 2)[1];

const result = browserSuite(browsers, args);
console.log(`\n${result.table ?? ''}\n\n${summary(result)}`);
process.exitCode = result.failed > 0 ? 1 : 0;
