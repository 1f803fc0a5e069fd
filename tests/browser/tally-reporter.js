// Counts results by browser and variant, for the table that ends a run.
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { TALLY_FILE } from '../../web/scripts/tally.js';
import { VARIANTS } from '../harness/variants.js';

export default class TallyReporter {
  /** browser -> variant -> { passed, failed, unmet }, where `unmet` has a need for each case that was not run */
  tally = {};

  printsToStdio() {
    return false;
  }

  onTestEnd(test, result) {
    if (result.status === 'skipped') return;
    const variant = Object.keys(VARIANTS).find((name) => test.tags.includes(`@${name}`)) ?? 'other';
    const row = (this.tally[test.parent.project().name] ??= {});
    const cell = (row[variant] ??= { passed: 0, failed: 0, unmet: [] });

    // A test made of cases counts once for each.
    const cases = result.steps.filter((step) => step.category === 'test.step');
    const failures = cases.filter((step) => step.error).length;
    const skips = cases.flatMap((step) => step.annotations.filter(({ type }) => type === 'skip'));
    cell.unmet.push(...skips.map(({ description }) => description));
    cell.passed += cases.length - failures - skips.length;
    cell.failed += failures;
    if (result.status !== 'passed' && failures === 0) cell.failed++;
    else if (cases.length === 0) cell.passed++;
  }

  onEnd() {
    mkdirSync(dirname(TALLY_FILE), { recursive: true });
    writeFileSync(TALLY_FILE, JSON.stringify(this.tally));
  }
}
