// The alignment demo reads what people paste rightly, or names the line.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { readJob } from '../../demos/alignment/job.js';
import { readSequences } from '../../demos/alignment/sequences.js';

const FORM = { task: 'pair', type: 'detect', matrix: 'usual', match: 5, mismatch: -4, open: 10, extend: 1 };
const jobOf = (first, second, changes) => readJob([first, second], { ...FORM, isLocal: false, ...changes });
const recordsOf = (text) => readSequences(text).map(({ name, letters }) => [name, letters]);

const PROTEIN = 'MALWMRLLPLLALLALWGPDPAAAFVNQHLCGSHLVEALYLVCGERGFFYTPKT';

/** Each holds GATTACAGAT, under the name beside it. */
const FORMS = {
  'lower case': ['gattacagat', ''],
  'FASTA with a mark, CRLF and blank lines': ['\uFEFF>x y\r\n\r\nGATTA\r\nCAGAT\r\n\r\n', 'x y'],
  'old Mac line ends and a comment': ['; note\r>x\rGATTA\rCAGAT', 'x'],
  'numbers and odd spaces': ['  1 gatta\u00A0cagat\u200B 10\n', ''],
  'ragged lines and groups': ['GA\nT TACA g\nat', ''],
  'gaps and a stop': ['GAT--TAC..AGAT*', ''],
  'a primer': ["5'-GATTACAGAT-3′", ''],
  GenBank: [
    'LOCUS       X1  10 bp\nDEFINITION  An origin, of sorts.\nORIGIN\n        1 gattacagat\n//\n',
    'X1',
  ],
  'an ORIGIN block': ['ORIGIN      \n        1 gattacagat\n//', ''],
  'an ORIGIN block under a FASTA title': ['>x\nORIGIN\n1 gattacagat\n//', 'x'],
  EMBL: ['ID   X1; SV 1;\nDE   Something\nSQ   Sequence 10 BP;\n     gattacagat        10\n//\n', 'X1'],
  'an SQ block': ['SQ   Sequence 10 BP; 4 A; 1 C; 2 G; 3 T; 0 other;\n     gattacagat        10\n//', ''],
  'a title of words': ['Homo sapiens insulin (INS), mRNA\nGATTACAGAT', 'Homo sapiens insulin (INS), mRNA'],
  'a title of one word': ['insulin\ngattacagat', 'insulin'],
  'a title with a number': ['seq1\nGATTA\nCAGAT', 'seq1'],
  'a title of letters that are all codes for bases': ['my dna\nGATTACAGAT', 'my dna'],
  'the Query rows of BLAST': ['Query  1  GATT-A  5\nQuery  6  CAGAT  10', 'Query'],
};

for (const [form, [text, name]] of Object.entries(FORMS)) {
  test(`a sequence is read from ${form}`, () => assert.deepEqual(recordsOf(text), [[name, 'GATTACAGAT']]));
}

test("a protein's title needs no '>', and its first line is not taken for one", () => {
  for (const title of ['Insulin', 'insulin', 'HUMAN INSULIN', 'sp|P01308|INS_HUMAN', 'P01308'])
    assert.deepEqual(recordsOf(`${title}\n${PROTEIN}`), [[title, PROTEIN]]);
  const inLines = PROTEIN.match(/.{1,20}/g).join('\n');
  for (const text of [inLines, inLines.toLowerCase(), inLines.replace(/.{10}/g, '$& ')])
    assert.deepEqual(recordsOf(text), [['', PROTEIN]]);
});

test('a BLAST alignment gives both its sequences, and none of the report', () => {
  const report = `>sp|X| A hit
Length=12

 Score = 20.1 bits (40),  Expect = 0.003
Query  3   MKV-LA  7
           MK+ LA
Sbjct  21  MKIELA  16

Query  8   WQ  9
           W
Sbjct  15  W-  15
`;
  assert.deepEqual(recordsOf(report), [
    ['Query', 'MKVLAWQ'],
    ['Sbjct', 'MKIELAW'],
  ]);
  assert.throws(
    () => readSequences(`${report}\nQuery  40  HH  41`),
    /line 13 starts another BLAST alignment/,
  );
  assert.throws(() => readSequences('Query 1 AC 2\nSbjct 1 A?C 2'), /line 2 is not a whole row/);
});

test('a stop within a protein keeps its place', () => {
  assert.deepEqual(recordsOf('>p\nMKV*\nLE*'), [['p', 'MKV*LE']]);
});

test('a pair is the first record of each box, or the first two of one, and a search takes the rest', () => {
  const three = '>a\nMKVL\n>b\nWQE\n>c\nHHE';
  const names = ({ query, subjects, unused }) => [query.name, subjects.map(({ name }) => name), unused];
  assert.deepEqual(names(jobOf(' \n', three)), ['a', ['b'], 1]);
  assert.deepEqual(names(jobOf(three, 'pq')), ['a', ['sequence_4'], 2]);
  assert.deepEqual(names(jobOf('pq', three, { task: 'search' })), ['sequence_1', ['a', 'b', 'c'], 0]);
  assert.deepEqual(names(jobOf(three, '', { task: 'search' })), ['a', ['b', 'c'], 0]);
});

test('input is taken for DNA, RNA or protein, unless the user says which', () => {
  assert.deepEqual(jobOf('GATTNCA', 'gauuaca').types, ['DNA', 'RNA']);
  assert.deepEqual(jobOf('GTGYCAGCMGCCGCGGTAA', 'GGACTACNVGGGTWTCTAAT').types, ['DNA', 'DNA']);
  assert.deepEqual(jobOf(PROTEIN, 'MKV').types, ['protein', 'protein']);
  assert.throws(() => jobOf(PROTEIN, 'GATTACA'), /first input looks like protein and the second like DNA/);
  assert.deepEqual(jobOf(PROTEIN, 'GATTACA', { type: 'protein' }).types, ['protein', 'protein']);
  assert.throws(() => jobOf(PROTEIN, 'GATTACA', { type: 'nucleotide' }), /line 1 has "L"/);
  assert.throws(() => jobOf('ACGT', 'ACGT', { matrix: 'blosum62' }), /BLOSUM62 is for proteins/);
});

test('what is not a sequence is refused, by its place', () => {
  const refusals = [
    ['AC\nG?T', /first input cannot be read: line 2 has "\?"/],
    ['@read1\nACGT\n+\nIIII', /line 1 has "@"/],
    ['ACGTß', /"ß"/],
    ['>a\n>b\nAC', /the record "a" has no letters/],
    ['123', /no letters/],
    [`INSULIN\n${PROTEIN}`, /line 1, "INSULIN", may be a title/],
    [`one\n${PROTEIN}\ntwo\n${PROTEIN}`, /line 3, "two", looks like words/],
    ['>a\nGATTACA\nsecond sequence\nGATTACA', /line 3, "second sequence", looks like words/],
    [`>a\n${'GATTACA'.repeat(9)}\nEND`, /line 3 has "E", which is not a base/],
    ['', /Give two sequences/],
  ];
  for (const [text, message] of refusals) assert.throws(() => jobOf(text, 'ACGT'), message);
});
