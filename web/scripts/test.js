// npm test [-- --browsers a,b --code software]: runs every suite, and ends with the table of browser by backend.
import { parseArgs } from 'node:util';
import { browserSuite, nativeSuite, nodeSuite } from './suites.js';
import { providePackages } from './system-packages.js';
import { summary, total } from './tally.js';

const { values } = parseArgs({ options: { browsers: { type: 'string' }, code: { type: 'string' } } });

providePackages(['native', 'node']);

const results = { 'C++': nativeSuite(), Node: nodeSuite(), Browsers: browserSuite(values) };

console.log(`\n${results.Browsers.table ?? ''}\n`);
for (const [name, { passed, failed }] of Object.entries(results)) {
  console.log(`${name.padEnd(16)}${passed}/${passed + failed}`);
}
console.log('\nThe HTML report is playwright-report/index.html\n');

const all = total(Object.values(results));
console.log(summary(all));
process.exitCode = all.failed > 0 ? 1 : 0;
