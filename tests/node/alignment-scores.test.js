// The alignment demo's scores and paths on the CPU, against parasail's and against plain loops.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { GPU } from 'lockstep-gpu';
import { align } from '../../demos/alignment/align.js';
import { Engine } from '../../demos/alignment/engine.js';
import { relatedSequences } from '../../demos/alignment/example.js';
import { searchInJavaScript } from '../../demos/alignment/plain.js';
import { createScoring } from '../../demos/alignment/scoring.js';
import { search } from '../../demos/alignment/search.js';
import { assertPathEarnsScore } from './alignment-path.js';

const PARASAIL = JSON.parse(readFileSync(new URL('fixtures/alignment-parasail.json', import.meta.url)));
const DNA = { matrix: 'simple', match: 5, mismatch: -4, open: 10, extend: 0.5, isLocal: false };

const gpu = new GPU({ mode: 'cpu' });
const engineFor = (settings) =>
  new Engine(gpu, createScoring({ ...settings, isProtein: settings.matrix === 'blosum62' }));
const lettersOf = (id) => PARASAIL.sequences[id].letters;

test("BLOSUM62 is parasail's", () => {
  const { residues, scores } = PARASAIL.residuePairs;
  const { pairScore } = createScoring({ matrix: 'blosum62', isProtein: true, open: 11, extend: 1 });
  assert.deepEqual(
    Array.from(residues, (a) => Array.from(residues, (b) => pairScore(a, b))),
    scores,
  );
});

for (const { query, subjects, settings, options, scores } of PARASAIL.cases) {
  test(`${query} scores as in parasail with ${options}`, async () => {
    const engine = engineFor(settings);
    const [a, others] = [lettersOf(query), subjects.map(lettersOf)];
    assert.deepEqual([...(await search(engine, a, others))], scores);
    assert.deepEqual([...(await searchInJavaScript(engine.scoring, a, others))], scores);
    for (const [i, b] of others.entries()) {
      const alignment = await align(engine, a, b);
      assert.equal(alignment.score, scores[i]);
      assertPathEarnsScore(alignment, [a, b], engine.scoring);
    }
    engine.destroy();
  });
}

test('paths and gaps cross the borders of tiles, and the picture is the same whatever their size', async () => {
  for (const changes of [{}, { isLocal: true }, { extend: 0 }, { isLocal: true, open: 2, extend: 2 }]) {
    const engine = engineFor({ ...DNA, ...changes });
    for (let seed = 1; seed <= 4; seed++) {
      const [a, whole] = relatedSequences(61, seed);
      const b = whole.slice(0, 5 * seed) + whole.slice(9 * seed);
      const [score] = await searchInJavaScript(engine.scoring, a, [b]);
      const [tiled, untiled] = [await align(engine, a, b, { tileSide: 7 }), await align(engine, a, b)];
      assert.equal(tiled.score, score);
      assertPathEarnsScore(tiled, [a, b], engine.scoring);
      assert.deepEqual(tiled.picture.scores, untiled.picture.scores);
    }
  }
});

test('U matches T, and N matches nothing', async () => {
  const engine = engineFor(DNA);
  const scoreOf = async (a, b) => (await align(engine, a, b)).score;
  assert.equal(await scoreOf('GAUUACA', 'GATTACA'), 35);
  assert.equal(await scoreOf('GANNACA', 'GANNACA'), 17);
  assert.equal(await scoreOf('A', 'C'), -4);
});

test('a local alignment of sequences with nothing in common is empty', async () => {
  const { score, lines } = await align(engineFor({ ...DNA, isLocal: true }), 'AAAA', 'CCC');
  assert.deepEqual([score, lines], [0, ['', '']]);
});

test('an alignment is found past position 100,000', async () => {
  const genome = `${'C'.repeat(100_000)}GATTACA${'C'.repeat(50)}`;
  const { score, start, end } = await align(engineFor({ ...DNA, isLocal: true }), 'GATTACA', genome);
  assert.deepEqual({ score, start, end }, { score: 35, start: [0, 100_000], end: [7, 100_007] });
});

test('past the limit of the traceback, the score and its end are still given', async () => {
  const engine = engineFor({ ...DNA, isLocal: true });
  const result = await align(engine, 'CCGATTACACC', 'TTTGATTACAT', { maxTracedCells: 100, tileSide: 4 });
  assert.deepEqual([result.score, result.end, result.lines], [35, [9, 10], undefined]);
});

test('a search takes subjects and queries that are too long for a thread, and reports its progress', async () => {
  const engine = engineFor({ ...DNA, isLocal: true });
  const [long, other] = relatedSequences(9000);
  const many = Array.from({ length: 70 }, (_, i) => other.slice(i, 2 * i + 1));
  for (const [query, subjects] of [
    [long.slice(0, 1000), [other, ...many]],
    [long, many.slice(-2)],
  ]) {
    const fractions = [];
    const scores = await search(engine, query, subjects, { pause: (fraction) => fractions.push(fraction) });
    assert.deepEqual(scores, await searchInJavaScript(engine.scoring, query, subjects));
    assert.deepEqual(
      fractions,
      fractions.toSorted((a, b) => a - b),
    );
    assert.equal(fractions.at(-1), 1);
  }
});

test('decimal scores are exact, and those that float32 cannot hold are refused', async () => {
  const engine = engineFor({ ...DNA, match: 999.99 });
  assert.equal((await align(engine, 'A'.repeat(167), 'A'.repeat(167))).score, 166998.33);
  const tooLong = 'A'.repeat(168);
  await assert.rejects(align(engine, tooLong, tooLong), /could reach ±167,998.*only up to ±167,772/);
  await assert.rejects(search(engine, tooLong, ['A', tooLong]), /float32/);
  await assert.rejects(
    align(engineFor({ ...DNA, open: 1000, extend: 1000 }), 'A', 'C'.repeat(17_000)),
    /float32/,
  );
  assert.throws(() => engineFor({ ...DNA, match: 1.001 }), /two decimal places/);
  assert.throws(() => engineFor({ ...DNA, extend: 11 }), /may not cost more than opening/);
});
