// Times parasail, a native SIMD aligner, through its program `parasail_aligner`.
import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onPath } from '../../web/scripts/shell.js';
import { median } from './timing.js';

const PROGRAM = 'parasail_aligner';

/**
 * In Debian's build the program's own clock always reads 0, so the whole process is timed. The subjects are
 * repeated until they have about this many cells, beside which its start is short.
 */
const CELLS_TO_TIME = 2e8;
const MOST_REPEATS = 5000;

const VARIANTS = ['striped_profile', 'scan_profile', 'diag'].flatMap((method) =>
  [8, 16, 32].map((bits) => `${method}_${bits}`),
);

export const hasParasail = () => Boolean(onPath(PROGRAM));

const fasta = (sequences) => sequences.map((letters, i) => `>${i}\n${letters}\n`).join('');

/** The milliseconds that the program took, and its scores. Too narrow a function gives none, or others. */
function runOnce(folder, name, options, subjectsFile) {
  const output = join(folder, 'scores.csv');
  writeFileSync(output, '');
  // The program takes any open standard input for a third file.
  const command = `${PROGRAM} -x -t 1 -a ${name} ${options} -q query.fa -f ${subjectsFile} -g scores.csv <&-`;
  const start = performance.now();
  spawnSync(command, { shell: true, cwd: folder, stdio: 'ignore' });
  const ms = performance.now() - start;
  const lines = readFileSync(output, 'utf8').split('\n').filter(Boolean);
  return { ms, scores: lines.map((line) => Number(line.split(',')[4])) };
}

/** The `name` and the median `ms` of the fastest function of the family that gives `scores`. */
export function measureParasail({ family, options }, [query, ...subjects], scores, runs) {
  const cells = query.length * subjects.join('').length;
  const repeats = Math.min(MOST_REPEATS, Math.ceil(CELLS_TO_TIME / cells));
  const repeated = (list) => Array(repeats).fill(list).flat();
  const folder = mkdtempSync(join(tmpdir(), 'lockstep-parasail-'));
  try {
    const files = { 'query.fa': [query], 'subjects.fa': repeated(subjects), 'one-letter.fa': ['A'] };
    for (const [file, sequences] of Object.entries(files))
      writeFileSync(join(folder, file), fasta(sequences));
    const [fastest] = VARIANTS.map((variant) => `${family}_${variant}`)
      .map((name) => ({ name, ...runOnce(folder, name, options, 'subjects.fa') }))
      .filter((trial) => String(trial.scores) === String(repeated(scores)))
      .sort((a, b) => a.ms - b.ms);
    if (!fastest) throw new Error(`No function of parasail gives the plain loop's scores with ${options}.`);
    const timesOn = (file) =>
      Array.from({ length: runs }, () => runOnce(folder, fastest.name, options, file).ms);
    const startUp = Math.min(...timesOn('one-letter.fa'));
    return { name: fastest.name, ms: (median(timesOn('subjects.fa')) - startUp) / repeats };
  } finally {
    rmSync(folder, { recursive: true });
  }
}
