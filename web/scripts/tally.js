// The counts that end a test run.
import { join } from 'node:path';
import { VARIANTS } from '../../tests/harness/variants.js';
import { root } from './shell.js';

export const TALLY_FILE = join(root, 'test-results/browsers.json');

export function total(counts) {
  const sum = (key) => counts.reduce((n, count) => n + count[key], 0);
  return { passed: sum('passed'), failed: sum('failed') };
}

export const summary = ({ passed, failed }) => `${passed} passed, ${failed} failed`;

function unmetNeeds([browser, row]) {
  const needs = Object.values(row).flatMap(({ unmet }) => unmet);
  return [...new Set(needs)].map(
    (need) => `Not run on ${browser}: ${needs.filter((other) => other === need).length} that need '${need}'`,
  );
}

/** Browsers down, variants across; each cell is passed/run. */
export function browserTable(tally) {
  const columns = [...Object.keys(VARIANTS), 'other'];
  const cell = (count) => (count ? `${count.passed}/${count.passed + count.failed}` : '-');
  const line = (head, cells) => head.padEnd(16) + cells.map((text) => text.padStart(11)).join('');
  const rows = Object.entries(tally).map(([browser, row]) =>
    line(
      browser,
      columns.map((column) => cell(row[column])),
    ),
  );
  return [line('passed/run', columns), ...rows, ...Object.entries(tally).flatMap(unmetNeeds)].join('\n');
}
