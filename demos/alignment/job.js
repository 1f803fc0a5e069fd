// Makes a job of what the user gave: a `query`, its `subjects`, their `types` and the `scoring`.
import { typesOf } from './alphabets.js';
import { createScoring } from './scoring.js';
import { readSequences } from './sequences.js';

function readBox(text, index) {
  try {
    return readSequences(text);
  } catch (error) {
    throw new Error(`The ${['first', 'second'][index]} input cannot be read: ${error.message}.`, {
      cause: error,
    });
  }
}

/**
 * The query is the first box's first record, and the subjects come from the second box. If either is blank, the
 * other gives both. `unused` counts the records that are left over.
 */
export function readJob(texts, { task, type, matrix, ...settings }) {
  const lists = texts.map(readBox);
  const all = lists.flat();
  if (all.length < 2) throw new Error('Give two sequences: one in each box, or a FASTA file that has both.');
  all.forEach((record, i) => (record.name ||= `sequence_${i + 1}`));
  const [query] = all;
  const offered = lists.every(({ length }) => length > 0) ? lists[1] : all.slice(1);
  const subjects = task === 'search' ? offered : offered.slice(0, 1);

  const types = typesOf([[query], subjects], type);
  const isProtein = types[0] === 'protein';
  const usualMatrix = isProtein ? 'blosum62' : 'simple';
  const scoring = createScoring({
    ...settings,
    isProtein,
    matrix: matrix === 'usual' ? usualMatrix : matrix,
  });
  return { task, query, subjects, types, scoring, unused: all.length - 1 - subjects.length };
}
