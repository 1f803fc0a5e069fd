// The alignment benchmark's jobs. Each has its `sequences`, the first of which is the query, and its ways: a way
// takes a `GPU` instance, and gives a function from the sequences' codes to the result.
import { relatedSequences } from '../../demos/alignment/example.js';
import { scoreSubject } from '../../demos/alignment/kernels.js';
import { createScoring } from '../../demos/alignment/scoring.js';
import { byIndexLists } from './alignment-index-lists.js';
import { bestAffineScore, bestLocalScore, globalMatrix } from './alignment-loops.js';

const LINEAR = { match: 5, mismatch: -4, gap: 6 };
const AFFINE = { open: 11, extend: 1, isLocal: true };
const BLOSUM = createScoring({ ...AFFINE, matrix: 'blosum62', isProtein: true });

const LINEAR_OPTIONS = `-d -M ${LINEAR.match} -X ${-LINEAR.mismatch} -o ${LINEAR.gap} -e ${LINEAR.gap}`;
const AFFINE_OPTIONS = `-m blosum62 -o ${AFFINE.open} -e ${AFFINE.extend}`;

function globalCell(a, b) {
  const { x, y } = this.thread;
  const { match, mismatch, gap } = this.constants;
  if (x === 0 || y === 0) return -(x + y) * gap;
  const paired = this.cells[y - 1][x - 1] + (a[y - 1] === b[x - 1] ? match : mismatch);
  return Math.max(paired, this.cells[y - 1][x] - gap, this.cells[y][x - 1] - gap);
}

function localCell(a, b) {
  const { x, y } = this.thread;
  const { match, mismatch, gap } = this.constants;
  if (x === 0 || y === 0) return 0;
  const paired = this.cells[y - 1][x - 1] + (a[y - 1] === b[x - 1] ? match : mismatch);
  return Math.max(0, paired, this.cells[y - 1][x] - gap, this.cells[y][x - 1] - gap);
}

function affineCell(a, b, table) {
  const { x, y } = this.thread;
  const { open, extend } = this.constants;
  if (x === 0 || y === 0) return [0, 0, 0];
  const left = this.cells[y][x - 1];
  const above = this.cells[y - 1][x];
  const across = Math.max(left[0] - open, left[1] - extend);
  const down = Math.max(above[0] - open, above[2] - extend);
  return [Math.max(0, this.cells[y - 1][x - 1][0] + table[a[y - 1]][b[x - 1]], across, down), across, down];
}

function madeUpProteins(lengths) {
  let state = 1;
  const random = () => (state = (Math.imul(state, 1664525) + 1013904223) >>> 0) / 2 ** 32;
  const residue = () => 'ARNDCQEGHILKMFPSTWYV'[Math.floor(20 * random())];
  return lengths.map((length) => Array.from({ length: Math.ceil(length) }, residue).join(''));
}

const matrixKernel = (gpu, source, constants, [a, b]) =>
  gpu.createKernel(source, { constants, output: [b.length + 1, a.length + 1] });

/** `parasail` has that program's family of functions and its options, and `scoresOf` finds its scores in a result. */
export const JOBS = {
  matrix: {
    title: 'The whole matrix: global, DNA, linear gaps',
    sequences: (length) => relatedSequences(length),
    plain: (a, b) => globalMatrix(a, b, LINEAR),
    ways: {
      'Index lists': { modes: ['webgl2', 'cpu'], prepare: (gpu) => byIndexLists(gpu, LINEAR) },
      '`this.cells`': { prepare: (gpu, codes) => matrixKernel(gpu, globalCell, LINEAR, codes) },
    },
    parasail: { family: 'nw', options: LINEAR_OPTIONS },
    scoresOf: (rows) => [rows.at(-1).at(-1)],
  },
  long: {
    title: 'The best score of a long pair: local, DNA, linear gaps',
    sequences: (length) => relatedSequences(4 * length),
    plain: (a, b) => bestLocalScore(a, b, LINEAR),
    ways: {
      "`reduce('max')`": {
        prepare: (gpu, codes) => matrixKernel(gpu, localCell, LINEAR, codes).reduce('max'),
      },
    },
    parasail: { family: 'sw', options: LINEAR_OPTIONS },
    scoresOf: (score) => [score],
  },
  affine: {
    title: 'The best score with affine gaps: local, protein, BLOSUM62',
    sequences: (length) => madeUpProteins([2 * length, 2 * length]),
    plain: (a, b) => bestAffineScore(a, b, BLOSUM),
    ways: {
      'Vector cells': {
        prepare(gpu, codes) {
          const best = matrixKernel(gpu, affineCell, AFFINE, codes).reduce('max');
          return (a, b) => best(a, b, BLOSUM.table);
        },
      },
    },
    parasail: { family: 'sw', options: AFFINE_OPTIONS },
    scoresOf: (score) => [score],
  },
  search: {
    title: 'One query against many: local, protein, BLOSUM62',
    sequences: (length) =>
      madeUpProteins([
        length / 10,
        ...Array.from({ length: Math.ceil(length / 2) }, (_, i) => 200 + ((37 * i) % 200)),
      ]),
    plain: (query, ...subjects) => subjects.map((subject) => bestAffineScore(query, subject, BLOSUM)),
    ways: {
      '`GPU.ragged`': {
        prepare(gpu, codes) {
          const kernel = gpu.createKernel(scoreSubject, { constants: AFFINE, output: [codes.length - 1] });
          return (query, ...subjects) => kernel(query, globalThis.GPU.ragged(subjects), BLOSUM.table);
        },
      },
    },
    parasail: { family: 'sw', options: AFFINE_OPTIONS },
    scoresOf: (scores) => scores,
  },
};
