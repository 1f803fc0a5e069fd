// Results as text. An alignment is in EMBOSS's "pair" format, with a CIGAR string in its header.
import { areIdentical } from './alphabets.js';
import { ranking } from './search.js';

const SAVED_LINE_LENGTH = 50;
/** Programs that read the format expect the letters to start in this column. */
const SAVED_MARGIN = 21;
const [DOUBLE_RULE, RULE] = ['=', '-'].map((mark) => `#${mark.repeat(39)}`);

export const count = (number) => number.toLocaleString('en');
const idOf = ({ name }) => name.split(/\s/)[0];

export function describeScoring({ settings: { isLocal, matrix, match, mismatch, open, extend } }) {
  const pairs = matrix === 'blosum62' ? 'BLOSUM62' : `match ${match}, mismatch ${mismatch}`;
  return `${isLocal ? 'Local' : 'Global'}, ${pairs}, gap open ${open}, gap extend ${extend}`;
}

/** A mark for each column: '|' for an identity, ':' for another pair that scores above 0, '.' for the rest. */
function marksOf({ lines: [first, second] }, { settings, pairScore }) {
  const marks = Array.from(first, (a, i) => {
    const b = second[i];
    if (a === '-' || b === '-') return ' ';
    if (areIdentical(a, b, settings.isProtein)) return '|';
    return pairScore(a, b) > 0 ? ':' : '.';
  });
  return marks.join('');
}

/** Each as "65/149 (43.6%)". */
export function statisticsOf(alignment, scoring) {
  const marks = marksOf(alignment, scoring);
  function share(pattern) {
    const columns = marks.match(pattern)?.length ?? 0;
    return `${columns}/${marks.length} (${((100 * columns) / (marks.length || 1)).toFixed(1)}%)`;
  }
  return { identity: share(/\|/g), similarity: share(/[|:]/g), gaps: share(/ /g) };
}

/** As in SAM, with the first sequence as the read and the second as the reference. */
export function cigarOf(alignment, { query, scoring }) {
  const { lines, start, end } = alignment;
  if (!lines[0]) return '*';
  const operations = marksOf(alignment, scoring).replace(/./g, (mark, i) => {
    if (mark === ' ') return lines[0][i] === '-' ? 'D' : 'I';
    return mark === '|' ? '=' : 'X';
  });
  const clip = (length) => (length > 0 ? `${length}S` : '');
  const runs = operations.replace(/=+|X+|I+|D+/g, (run) => run.length + run[0]);
  return clip(start[0]) + runs + clip(query.letters.length - end[0]);
}

const digitsOf = ({ end }) => String(Math.max(...end)).length;

/** Blocks of three lines. `labelOf(axis, position)` gives what stands before the letters, all of one width. */
function blocksOf(alignment, scoring, lineLength, labelOf) {
  const marks = marksOf(alignment, scoring);
  const reached = [...alignment.start];
  const margin = ' '.repeat(labelOf(0, 1).length);
  const blocks = [];
  for (let column = 0; column < marks.length; column += lineLength) {
    const [first, second] = alignment.lines.map((line, axis) => {
      const letters = line.slice(column, column + lineLength);
      const before = reached[axis];
      reached[axis] += letters.replaceAll('-', '').length;
      return `${labelOf(axis, Math.min(before + 1, reached[axis]))}${letters} ${reached[axis]}`;
    });
    blocks.push([first, margin + marks.slice(column, column + lineLength), second].join('\n'));
  }
  return blocks.join('\n\n');
}

/** The aligned letters with their positions, in lines of at most `width` characters. */
export function alignedText(alignment, scoring, width) {
  const digits = digitsOf(alignment);
  const room = width - 2 * (digits + 1);
  const lineLength = Math.max(10, 10 * Math.floor(room / 10));
  return blocksOf(alignment, scoring, lineLength, (_, position) => `${String(position).padStart(digits)} `);
}

function pathFields(alignment, job) {
  if (!alignment.lines) return { Score: alignment.score, Note: 'score only: too long to trace' };
  const { identity, similarity, gaps } = statisticsOf(alignment, job.scoring);
  return {
    Length: alignment.lines[0].length,
    Identity: identity,
    Similarity: similarity,
    Gaps: gaps,
    Score: alignment.score,
    CIGAR: cigarOf(alignment, job),
  };
}

/** The text that is copied or saved for the alignment of the job's query with `subject`. */
export function alignmentReport(alignment, job, subject) {
  const { query, scoring, types } = job;
  const { isLocal, matrix, match, mismatch, open, extend } = scoring.settings;
  const ids = [query, subject].map(idOf);
  const comments = (fields) => Object.entries(fields).map(([name, value]) => `# ${name}: ${value}`);
  const digits = Math.max(6, digitsOf(alignment));
  const nameWidth = SAVED_MARGIN - digits - 2;
  const labelOf = (axis, position) =>
    `${ids[axis].slice(0, nameWidth).padEnd(nameWidth)} ${String(position).padStart(digits)} `;
  return [
    '#'.repeat(40),
    ...comments({
      Program: `Lockstep, ${isLocal ? 'local (Smith-Waterman)' : 'global (Needleman-Wunsch)'}`,
      Align_format: 'pair',
      First: `${query.name} (${types[0]}, ${query.letters.length} letters)`,
      Second: `${subject.name} (${types[1]}, ${subject.letters.length} letters)`,
    }),
    '#'.repeat(40),
    '',
    DOUBLE_RULE,
    '#',
    '# Aligned_sequences: 2',
    ...ids.map((id, i) => `# ${i + 1}: ${id}`),
    ...comments({
      Matrix: matrix === 'blosum62' ? 'BLOSUM62' : `match ${match}, mismatch ${mismatch}`,
      Gap_penalty: open,
      Extend_penalty: extend,
      ...pathFields(alignment, job),
    }),
    '#',
    DOUBLE_RULE,
    '',
    alignment.lines ? blocksOf(alignment, scoring, SAVED_LINE_LENGTH, labelOf) : '',
    '',
    RULE,
    RULE,
    '',
  ].join('\n');
}

/** Every subject's score, the best first, with tabs between the columns. */
export function searchReport(scores, { query, subjects, scoring }) {
  const rows = ranking(scores).map((index, place) => {
    const { name, letters } = subjects[index];
    return [place + 1, name.replaceAll('\t', ' '), letters.length, scores[index]].join('\t');
  });
  const header = [`# Query: ${query.name}`, `# ${describeScoring(scoring)}`, 'rank\tname\tlength\tscore'];
  return [...header, ...rows, ''].join('\n');
}
