// Reads sequences as people paste them: bare letters, FASTA, or a GenBank or EMBL entry.

const IS_ENTRY = /^(LOCUS\s|ID {3})/;
const LETTERS_FOLLOW = /^(ORIGIN\b|SQ {3})/;

/** Not part of a sequence: spacing, position numbers, the gaps of an earlier alignment, stops, and 5' marks. */
const FILLER = /[\s\p{Cf}\d\-.*'′’]/gu;

/** Gives each record as `{ name, letters }`, in upper case. Throws an Error that names any other character. */
export function readSequences(text) {
  const records = [];
  const open = (name) => records.push({ name, letters: '' });
  let isAnnotation = false;

  text.split(/\r\n?|\n/).forEach((whole, index) => {
    const line = whole.trim();
    if (line.startsWith('>')) {
      open(line.slice(1).trim());
    } else if (IS_ENTRY.test(line)) {
      open(line.split(/[\s;]+/)[1]);
      isAnnotation = true;
    } else if (isAnnotation) {
      isAnnotation = !LETTERS_FOLLOW.test(line);
    } else if (!/^(;|#|\/\/|$)/.test(line)) {
      const letters = line.replace(FILLER, '');
      const stray = letters.match(/[^A-Za-z]/u)?.[0];
      if (stray)
        throw new Error(`line ${index + 1} has ${JSON.stringify(stray)}, which is not a base or a residue`);
      if (records.length === 0) open('');
      records.at(-1).letters += letters.toUpperCase();
    }
  });

  const empty = records.find(({ letters }) => !letters);
  if (empty) throw new Error(empty.name ? `the record "${empty.name}" has no letters` : 'it has no letters');
  return records;
}

/** The first record of each text, or the first two of one if the other is blank. `unused` counts the rest. */
export function readPair(...texts) {
  const lists = texts.map((text, i) => {
    try {
      return readSequences(text);
    } catch (error) {
      throw new Error(`The ${['first', 'second'][i]} sequence cannot be read: ${error.message}.`, {
        cause: error,
      });
    }
  });
  const all = lists.flat();
  if (all.length < 2) throw new Error('Give two sequences: one in each box, or a FASTA file that has both.');
  const pair = lists.every(({ length }) => length > 0) ? lists.map(([record]) => record) : all.slice(0, 2);
  return { pair, unused: all.length - 2 };
}
