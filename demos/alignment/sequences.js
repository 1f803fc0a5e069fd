// Reads sequences as people paste them: bare letters, FASTA, GenBank, EMBL, or the rows of a BLAST alignment.
import { NOT_A_BASE } from './alphabets.js';
import { isProse, mightBeTitle, standsOut } from './titles.js';

const STARTS_ENTRY = /^(LOCUS\s|ID {3})/;
const LETTERS_FOLLOW = /^(ORIGIN\b|SQ\s+Sequence\b|SQ {3})/i;
const IS_SKIPPED = /^(;|#|$)/;
const BLAST_ROW = /^(Query|Sbjct):?\s+(?:(\d+)\s*([A-Za-z*-]+)\s*(\d+)?|-+)$/;

/** Not part of a sequence: spacing, position numbers, the gaps of an earlier alignment, and 5' marks. */
const FILLER = /[\s\p{Cf}\d\-.'′’]/gu;
const STRAY = /[^A-Za-z*]/u;

const quote = (text) => JSON.stringify(text.length > 40 ? `${text.slice(0, 40)}…` : text);
const newRecord = (name) => ({ name, letters: '' });

function append(record, text, line) {
  const letters = text.replace(FILLER, '');
  const stray = letters.match(STRAY)?.[0];
  if (stray) throw new Error(`line ${line} has ${quote(stray)}, which is not a base or a residue`);
  const residue = !record.firstResidue && letters.replace(/\*$/, '').match(NOT_A_BASE)?.[0];
  if (residue) record.firstResidue = { letter: residue, line };
  record.letters += letters.toUpperCase();
}

/** Takes the `Query` and `Sbjct` rows of one alignment, and leaves the report around them. */
function readBlast(lines) {
  const rows = new Map();
  lines.forEach((text, index) => {
    if (!/^(Query|Sbjct):?\s+[\d-]/.test(text)) return;
    const line = index + 1;
    const [, name, from, letters, to] = text.match(BLAST_ROW) ?? [];
    if (!name) throw new Error(`line ${line} is not a whole row of a BLAST alignment`);
    if (!letters) return;
    const { record, reached } = rows.get(name) ?? { record: newRecord(name) };
    if (reached && Math.abs(from - reached) > 1)
      throw new Error(`line ${line} starts another BLAST alignment: paste one at a time`);
    append(record, letters, line);
    rows.set(name, { record, reached: to });
  });
  return [...rows.values()].map(({ record }) => record);
}

/** Whether the first line of a text or a record is a title that lacks its '>'. `next` is the line after it. */
function isTitle(text, next, line) {
  if (next === undefined || next.startsWith('>') || text.startsWith('@')) return false;
  if (LETTERS_FOLLOW.test(next) || isProse(text) || standsOut(text, next)) return true;
  if (mightBeTitle(text, next))
    throw new Error(
      `line ${line}, ${quote(text)}, may be a title: put ">" before it, or join it to the next`,
    );
  return false;
}

function readRecords(lines) {
  const records = [];
  // `record` takes the next letters. Only a marked one has a '>', an entry's first line or ORIGIN above it.
  let record, isMarked, previous;
  let isAnnotation = false;
  function open(name, marked) {
    records.push((record = newRecord(name)));
    [isMarked, previous] = [marked, ''];
  }
  function lineAfter(index) {
    while (++index < lines.length) if (!IS_SKIPPED.test(lines[index])) return lines[index];
  }

  function readLetters(text, index) {
    const line = index + 1;
    if (!record && isTitle(text, lineAfter(index), line)) return open(text, false);
    if (!record) open('', false);
    append(record, text, line);
    const isPlain = /^[A-Za-z]+$/.test(text);
    // A short line of bases says little of the next: "GAT" may as well begin a protein.
    const isOdd = !isMarked && previous.length > text.length && standsOut(text, previous);
    if ((!(isMarked && isPlain) && isProse(text)) || isOdd)
      throw new Error(`line ${line}, ${quote(text)}, looks like words: if it is a title, put ">" before it`);
    previous = text;
  }

  lines.forEach((text, index) => {
    if (text.startsWith('>')) {
      open(text.slice(1).trim(), true);
      isAnnotation = false;
    } else if (text.startsWith('//')) {
      [record, isAnnotation] = [undefined, false];
    } else if (STARTS_ENTRY.test(text)) {
      open(text.split(/[\s;]+/)[1], true);
      isAnnotation = true;
    } else if (LETTERS_FOLLOW.test(text)) {
      if (!record || record.letters) open('', true);
      [isMarked, isAnnotation] = [true, false];
    } else if (!isAnnotation && !IS_SKIPPED.test(text)) {
      readLetters(text, index);
    }
  });
  return records;
}

/**
 * Gives each record as `{ name, letters }`, in upper case. `firstResidue`, if it has one, is the `letter` and
 * `line` of the first that is not a base. Throws an Error that names any line that it cannot read.
 */
export function readSequences(text) {
  const lines = text.split(/\r\n?|\n/).map((line) => line.trim());
  const isBlast = lines.some((line) => line.match(BLAST_ROW)?.[3]);
  const records = isBlast ? readBlast(lines) : readRecords(lines);
  // A stop at the end is no residue. One in the middle is kept, or the positions after it would shift.
  for (const record of records) record.letters = record.letters.replace(/\*$/, '');
  const empty = records.find(({ letters }) => !letters);
  if (empty)
    throw new Error(empty.name ? `the record ${quote(empty.name)} has no letters` : 'it has no letters');
  return records;
}
