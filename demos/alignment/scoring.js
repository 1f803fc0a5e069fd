// Turns the user's settings into the whole numbers that the kernels add up.
import { areIdentical } from './alphabets.js';
import { BLOSUM62, RESIDUES } from './blosum62.js';

const LETTERS = 'ABCDEFGHIJKLMNOPQRSTUVWXYZ*';
const CODES = new Uint8Array(128);
[...LETTERS].forEach((letter, code) => (CODES[letter.charCodeAt(0)] = code));

/** A kernel's cells are float32, which holds every whole number up to here. */
const LARGEST_EXACT = 2 ** 24;
/** Scores are multiplied by the first of these that makes them all whole. */
const SCALES = [1, 2, 4, 5, 10, 20, 25, 50, 100];

const isWhole = (value) => Math.abs(value - Math.round(value)) < 1e-9;

/** Each letter's row in a scoring's `table`. */
export function codesOf(letters) {
  const codes = new Uint8Array(letters.length);
  for (let i = 0; i < codes.length; i++) codes[i] = CODES[letters.charCodeAt(i)];
  return codes;
}

/** J, O and U have no row of their own, and score as an unknown residue. */
const blosumIndex = (letter) => RESIDUES.indexOf(RESIDUES.includes(letter) ? letter : 'X');

/**
 * `matrix` is 'blosum62', or 'simple' for `match` and `mismatch`. A gap of k letters costs
 * `open + (k - 1) * extend`. The result's `table`, `open` and `extend` are `scale` times the user's.
 */
export function createScoring(settings) {
  const { matrix, match, mismatch, open, extend, isLocal, isProtein } = settings;
  const isBlosum = matrix === 'blosum62';
  if (isBlosum && !isProtein)
    throw new Error('BLOSUM62 is for proteins. Choose match and mismatch, or set the type to Protein.');
  if (extend > open) throw new Error('Extending a gap may not cost more than opening one.');
  const numbers = isBlosum ? [open, extend] : [open, extend, match, mismatch];
  const scale = SCALES.find((factor) => numbers.every((value) => isWhole(value * factor)));
  if (!scale) throw new Error('A score or a cost may have at most two decimal places.');
  const scaled = (value) => Math.round(value * scale);

  function pairScore(a, b) {
    if (isBlosum) return BLOSUM62[blosumIndex(a)][blosumIndex(b)];
    return areIdentical(a, b, isProtein) ? match : mismatch;
  }
  const rows = Array.from(LETTERS, (a) => Array.from(LETTERS, (b) => scaled(pairScore(a, b))));
  const [lowest, highest] = [Math.min(...rows.flat()), Math.max(...rows.flat())];
  // The narrower the table, the more the compiler can prove of the sums.
  const Row = Math.max(highest, -lowest) < 128 ? Int8Array : Int32Array;
  const table = rows.map((row) => Row.from(row));
  const gaps = { open: scaled(open), extend: scaled(extend) };
  return { settings, isLocal, scale, table, ...gaps, lowest, highest, pairScore };
}

/** Throws if some cell for sequences of these lengths might be rounded. */
export function checkExactness({ isLocal, scale, open, extend, lowest, highest }, height, width) {
  const best = highest * Math.min(height, width);
  const worst = 3 * open - lowest + (isLocal ? 0 : extend * (height + width));
  const reach = Math.max(best, worst);
  if (reach <= LARGEST_EXACT) return;
  const format = (value) => Math.floor(value / scale).toLocaleString('en');
  throw new Error(
    `Scores could reach ±${format(reach)}, and with these settings float32 is exact only up to ` +
      `±${format(LARGEST_EXACT)}. Use smaller or whole scores and costs, or shorter sequences.`,
  );
}

/** The score in the first row or column of the matrix, `length` letters from the corner. */
export const borderScore = ({ isLocal, open, extend }, length) =>
  isLocal || length === 0 ? 0 : -open - (length - 1) * extend;
