import assert from 'node:assert/strict';
import { test } from 'node:test';
import { readPair, readSequences } from '../../demos/alignment/sequences.js';

const FORMS = {
  'lower case': 'gattacagat',
  'FASTA with a mark, CRLF and blank lines': '\uFEFF>x y\r\n\r\nGATTA\r\nCAGAT\r\n\r\n',
  'old Mac line ends and a comment': '; note\r>x\rGATTA\rCAGAT',
  'numbers and odd spaces': '  1 gatta\u00A0cagat\u200B 10\n',
  'gaps and a stop': 'GAT--TAC..AGAT*',
  'a primer': "5'-GATTACAGAT-3′",
  GenBank: 'LOCUS       X1  10 bp\nDEFINITION  An origin, of sorts.\nORIGIN\n        1 gattacagat\n//\n',
  EMBL: 'ID   X1; SV 1;\nDE   Something\nSQ   Sequence 10 BP;\n     gattacagat        10\n//\n',
};

for (const [form, text] of Object.entries(FORMS)) {
  test(`a sequence is read from ${form}`, () => {
    assert.deepEqual(
      readSequences(text).map(({ letters }) => letters),
      ['GATTACAGAT'],
    );
  });
}

test('a pair is the first record of each box, or the first two of one', () => {
  const three = '>a\nMKV\n>b\nWQE\n>c\nHH';
  const [a, b] = [
    { name: 'a', letters: 'MKV' },
    { name: 'b', letters: 'WQE' },
  ];
  assert.deepEqual(readPair(' \n', three), { pair: [a, b], unused: 1 });
  assert.deepEqual(readPair(three, 'pq'), { pair: [a, { name: '', letters: 'PQ' }], unused: 2 });
});

test('what is not a sequence is refused, by its place', () => {
  assert.throws(() => readPair('ACGT', 'AC\nG?T'), /second sequence cannot be read: line 2 has "\?"/);
  assert.throws(() => readPair('@read1\nACGT\n+\nIIII', 'A'), /line 1 has "@"/);
  assert.throws(() => readPair('ACGTß', 'A'), /"ß"/);
  assert.throws(() => readPair('>a\n>b\nAC', 'A'), /the record "a" has no letters/);
  assert.throws(() => readPair('123', 'A'), /no letters/);
  assert.throws(() => readPair('ACGT', ''), /Give two sequences/);
});
