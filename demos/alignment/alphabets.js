// Tells nucleotides from protein, and says which letters are the same.

/** A letter that is neither a base, nor one of IUPAC's codes for an uncertain base, nor the X of a mask. */
export const NOT_A_BASE = /[^ACGTUNRYSWKMBDHVX]/i;

/** With at least this share of A, C, G, T, U and N, letters are bases. A protein has about a quarter. */
const SHARE_OF_BASES = 0.9;
/** A primer may be full of codes for uncertain bases, so less will do if no letter is a protein's alone. */
const SHARE_AMONG_CODES = 0.6;
/** So many letters of a record tell its type as well as all would. */
const SAMPLE_LENGTH = 10_000;

export function looksLikeBases(letters) {
  const share = letters.replace(/[^ACGTUN]/gi, '').length / letters.length;
  return share >= (NOT_A_BASE.test(letters) ? SHARE_OF_BASES : SHARE_AMONG_CODES);
}

const sampleOf = (records) => records.map(({ letters }) => letters.slice(0, SAMPLE_LENGTH)).join('');
const acidOf = (letters) => (letters.includes('U') && !letters.includes('T') ? 'RNA' : 'DNA');

function refuseResidues({ name, firstResidue }) {
  if (!firstResidue) return;
  throw new Error(
    `"${name}" was taken for DNA or RNA, but line ${firstResidue.line} has "${firstResidue.letter}", ` +
      'which is not a base. Mend the line, or set the type to Protein.',
  );
}

/**
 * Gives 'DNA', 'RNA' or 'protein' for each of two lists of records. `choice` is 'nucleotide', 'protein' or
 * 'detect'. Throws if the two cannot be compared.
 */
export function typesOf(sides, choice) {
  const types = sides.map((records) => {
    const sample = sampleOf(records);
    const isBases = choice === 'detect' ? looksLikeBases(sample) : choice === 'nucleotide';
    if (!isBases) return 'protein';
    records.forEach(refuseResidues);
    return acidOf(sample);
  });
  if ((types[0] === 'protein') !== (types[1] === 'protein'))
    throw new Error(
      `The first input looks like ${types[0]} and the second like ${types[1]}. ` +
        'If they are of one type, choose it under "Type".',
    );
  return types;
}

/** U is T. A letter that stands for several, as N and X do, is identical to nothing, not even to itself. */
export function areIdentical(a, b, isProtein) {
  if (isProtein) return a === b && !'BJZX'.includes(a);
  return a === b ? 'ACGTU'.includes(a) : 'TU'.includes(a) && 'TU'.includes(b);
}
