// The three test suites. Each runs, and returns how many of its tests passed and failed.
import { existsSync, mkdirSync, readFileSync, readdirSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { compile, jobs } from './cmake.js';
import { PLAYWRIGHT, runWithBrowsers } from './playwright.js';
import { root, succeeds } from './shell.js';
import { TALLY_FILE, browserTable, total } from './tally.js';

/** Runs `action`, which writes `file`. A run that fails outside any test, or runs none, counts as a failure. */
function counted(file, action, count) {
  mkdirSync(dirname(file), { recursive: true });
  rmSync(file, { force: true });
  const ok = action();
  const counts = existsSync(file) ? count(readFileSync(file, 'utf8')) : { passed: 0, failed: 0 };
  return ok && counts.passed > 0 ? counts : { ...counts, failed: Math.max(counts.failed, 1) };
}

function countJUnit(xml) {
  const occurrences = (tag) => xml.split(`<${tag} `).length - 1;
  const failed = occurrences('failure');
  return { passed: occurrences('testcase') - occurrences('skipped') - failed, failed };
}

export function nativeSuite() {
  const { folder, env } = compile('native');
  const report = join(root, 'test-results/native.xml');
  const args = [
    '--test-dir',
    folder,
    '-j',
    jobs,
    '--output-on-failure',
    '--progress',
    '--output-junit',
    report,
  ];
  return counted(report, () => succeeds('ctest', args, { env }), countJUnit);
}

export function nodeSuite() {
  const report = join(root, 'test-results/node.xml');
  const files = readdirSync(join(root, 'tests/node')).filter((name) => /\.test\.[cm]?js$/.test(name));
  const args = [
    '--test',
    `--test-concurrency=${jobs}`,
    ...['--test-reporter=spec', '--test-reporter-destination=stdout'],
    ...['--test-reporter=junit', `--test-reporter-destination=${report}`],
    ...files.map((name) => `tests/node/${name}`),
  ];
  return counted(report, () => succeeds(process.execPath, args), countJUnit);
}

/** Also returns the table of browser by variant. */
export function browserSuite({ browsers, code }, playwrightArgs = []) {
  const args = [PLAYWRIGHT, 'test', '--config', 'tests/browser', ...playwrightArgs];
  return counted(
    TALLY_FILE,
    () => runWithBrowsers(browsers, args, code),
    (json) => {
      const tally = JSON.parse(json);
      return { ...total(Object.values(tally).flatMap(Object.values)), table: browserTable(tally) };
    },
  );
}
