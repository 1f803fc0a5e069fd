// The alignment demo's results as text.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { readJob } from '../../demos/alignment/job.js';
import {
  alignedText,
  alignmentReport,
  cigarOf,
  searchReport,
  statisticsOf,
} from '../../demos/alignment/report.js';

const FORM = {
  task: 'search',
  type: 'detect',
  matrix: 'usual',
  match: 5,
  mismatch: -4,
  open: 10,
  extend: 0.5,
};
const jobOf = (...texts) => readJob(texts, { ...FORM, isLocal: true });

test('a report has the names, the settings, the CIGAR string and the letters', () => {
  const job = jobOf('>one first\nCCGAUNACAGG', '>two\nGATNCATG');
  const alignment = { score: 7.5, start: [2, 0], end: [10, 8], lines: ['GAUNACA-G', 'GATN-CATG'] };
  assert.equal(cigarOf(alignment, job), '2S3=1X1I2=1D1=1S');
  const lines = alignmentReport(alignment, job, job.subjects[0]).split('\n');
  for (const line of [
    '# Program: Lockstep, local (Smith-Waterman)',
    '# First: one first (RNA, 11 letters)',
    '# 2: two',
    '# Matrix: match 5, mismatch -4',
    '# Gap_penalty: 10',
    '# Extend_penalty: 0.5',
    '# Identity: 6/9 (66.7%)',
    '# Score: 7.5',
    '# CIGAR: 2S3=1X1I2=1D1=1S',
    'one                3 GAUNACA-G 10',
    '                     |||. || |',
    'two                1 GATN-CATG 8',
  ])
    assert.ok(lines.includes(line), line);
});

test('residues that score above 0 are similar, and X is not an identity', () => {
  const statistics = statisticsOf({ lines: ['MIXW-', 'MLXPE'] }, jobOf('MIXW', 'MLXPE').scoring);
  assert.deepEqual(statistics, { identity: '1/5 (20.0%)', similarity: '2/5 (40.0%)', gaps: '1/5 (20.0%)' });
});

for (const before of [99_950, 999_950]) {
  test(`the bars stay under their letters from position ${before + 50}`, () => {
    const letters = 'GATTACA'.repeat(20);
    const job = jobOf(letters, letters);
    const alignment = { score: 700, start: [before, 0], end: [before + 140, 140], lines: [letters, letters] };
    const shown = alignedText(alignment, job.scoring, 44);
    assert.ok(shown.split('\n').every(({ length }) => length <= 44));
    const saved = alignmentReport(alignment, job, job.subjects[0]).replace(/^#.*\n/gm, '');
    for (const text of [shown, saved]) {
      const starts = text
        .split('\n')
        .filter(Boolean)
        .map((line) => line.search(/[GATC|]/));
      assert.equal(new Set(starts).size, 1);
      assert.ok(text.includes(` ${before + 140}\n`));
    }
  });
}

test("a search's scores are listed with the best first", () => {
  const job = jobOf('>q\nACGT', '>a\nAC\n>b\tc\nACGT');
  assert.equal(
    searchReport([10, 20], job),
    '# Query: q\n# Local, match 5, mismatch -4, gap open 10, gap extend 0.5\n' +
      'rank\tname\tlength\tscore\n1\tb c\t4\t20\n2\ta\t2\t10\n',
  );
});
