// Tells a line of words from a line of sequence, in text that has lost its '>'.
import { NOT_A_BASE, looksLikeBases } from './alphabets.js';

const lettersOf = (line) => line.replace(/[^A-Za-z]/g, '');
const isUpper = (letters) => letters === letters.toUpperCase();
const isLower = (letters) => letters === letters.toLowerCase();

/** As in "seq1", "NM_000518.5" and "sp|P69905|HBA_HUMAN". A position that touches ten letters or more is not one. */
const isIdentifier = (word) =>
  /\w[_|]\w/.test(word) || (/^[A-Za-z]{1,9}\d/.test(word) && !/^[ACGTUN]{4,}\d+$/i.test(word));

/** Sequence comes in groups of one length, and then a shorter one. Words do not. */
function isUneven(words) {
  const lengths = words.map((word) => lettersOf(word).length).filter(Boolean);
  return lengths.some((length, i) => (i < lengths.length - 1 ? length !== lengths[0] : length > lengths[0]));
}

/** Whether the line alone shows that it holds words. */
export function isProse(line) {
  const words = line.split(/\s+/);
  if (words.some(isIdentifier)) return true;
  if (!/[^ACGTUN]/i.test(lettersOf(line))) return false;
  const isCapitalised = (word) => /^[A-Z][a-z]{2,19}\W?$/.test(word);
  return words.some(isCapitalised) || (isUneven(words) && NOT_A_BASE.test(lettersOf(line)));
}

/** Whether a line is in another alphabet or another case than the `neighbour`, which is sequence. */
export function standsOut(line, neighbour) {
  const [letters, others] = [line, neighbour].map(lettersOf);
  if (!letters || !others || !/[^ACGTUN]/i.test(letters)) return false;
  if (NOT_A_BASE.test(letters) && !looksLikeBases(letters) && !/[^ACGTUN]/i.test(others)) return true;
  return (isUpper(others) && !isUpper(letters)) || (isLower(others) && !isLower(letters));
}

/** A sequence's first line is never much shorter than its second, but "INSULIN" might be residues all the same. */
export function mightBeTitle(line, next) {
  const [letters, others] = [line, next].map(lettersOf);
  return /[^ACGTUN]/i.test(letters) && 2 * letters.length <= others.length;
}
