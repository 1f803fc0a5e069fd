// Times parasail, a native SIMD aligner, through its program `parasail_aligner`.
import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onPath } from '../../web/scripts/shell.js';
import { median } from './timing.js';

const PROGRAM = 'parasail_aligner';

/** Its clock has steps of 0.1 ms, so the subjects are repeated until they have about this many cells. */
const CELLS_TO_TIME = 5e7;
const MOST_REPEATS = 100;

const VARIANTS = ['striped_profile', 'scan_profile', 'diag'].flatMap((method) =>
  [8, 16, 32].map((bits) => `${method}_${bits}`),
);

export const hasParasail = () => Boolean(onPath(PROGRAM));

const fasta = (sequences) => sequences.map((letters, i) => `>${i}\n${letters}\n`).join('');

/** The milliseconds that the function took to align, and its scores. Too narrow a one gives none, or others. */
function runOnce(folder, name, options) {
  const output = join(folder, 'scores.csv');
  writeFileSync(output, '');
  // The program takes any open standard input for a third file.
  const command = `${PROGRAM} -x -v -t 1 -a ${name} ${options} -q query.fa -f subjects.fa -g scores.csv <&-`;
  const { stdout } = spawnSync(command, { shell: true, cwd: folder, encoding: 'utf8' });
  const lines = readFileSync(output, 'utf8').split('\n').filter(Boolean);
  const seconds = stdout.match(/alignment time: ([\d.]+)/)?.[1];
  return { ms: 1000 * seconds, scores: lines.map((line) => Number(line.split(',')[4])) };
}

/** The `name` and the median `ms` of the fastest function of the family that gives `scores`. */
export function measureParasail({ family, options }, [query, ...subjects], scores, runs) {
  const cells = query.length * subjects.join('').length;
  const repeats = Math.min(MOST_REPEATS, Math.ceil(CELLS_TO_TIME / cells));
  const repeated = (list) => Array(repeats).fill(list).flat();
  const folder = mkdtempSync(join(tmpdir(), 'lockstep-parasail-'));
  try {
    writeFileSync(join(folder, 'query.fa'), fasta([query]));
    writeFileSync(join(folder, 'subjects.fa'), fasta(repeated(subjects)));
    const [fastest] = VARIANTS.map((variant) => `${family}_${variant}`)
      .map((name) => ({ name, ...runOnce(folder, name, options) }))
      .filter((trial) => String(trial.scores) === String(repeated(scores)))
      .sort((a, b) => a.ms - b.ms);
    if (!fastest) throw new Error(`No function of parasail gives the plain loop's scores with ${options}.`);
    const times = Array.from({ length: runs }, () => runOnce(folder, fastest.name, options).ms / repeats);
    return { name: fastest.name, ms: median(times) };
  } finally {
    rmSync(folder, { recursive: true });
  }
}
