// The alignment demo: its scores against another aligner's, and its page.
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { relatedSequences } from '../../demos/alignment/example.js';
import { root } from '../../web/scripts/shell.js';
import { expect, test } from './fixtures.js';

const SCORINGS = [
  { match: 5, mismatch: -4, gap: -6 },
  { match: 2, mismatch: -1, gap: -1.5 },
];

// Two sequences, then the global and the local score under each scoring, from EMBOSS 6.6.0:
//   needle -datafile M -gapopen G -gapextend G -endweight -endopen G -endextend G
//   water -datafile M -gapopen G -gapextend G
// where G is the gap's cost, and the matrix M has the match on its diagonal and the mismatch elsewhere.
const EMBOSS = [
  [
    ['GATTACA', 'GCATGCT'],
    [0, 10, 3, 4.5],
  ],
  [
    ['HEAGAWGHEEMKVLAAGIVGLLLAQWERTYIPASDF', 'PAWHEAEMKILAAGLVALLAQWKRTYPASEF'],
    [54, 76, 31.5, 37],
  ],
  [relatedSequences(120, 7), [317, 339, 155, 160.5]],
  [
    relatedSequences(300, 3).map((letters, i) => (i ? letters.slice(90, 160) : letters)),
    [-1030, 282, -205, 118.5],
  ],
];

async function alignInPage({ mode, jobs }) {
  const { Aligner } = await import('/demos/alignment/align.js');
  const aligner = new Aligner(new globalThis.GPU({ mode }));
  const results = [];
  for (const { pair, scoring } of jobs) {
    const { matrix, ...result } = await aligner.align(...pair, scoring);
    matrix.delete();
    results.push(result);
  }
  return { results, draws: globalThis.gpuRuns };
}

function rescore({ first, second }, { match, mismatch, gap }) {
  const column = (a, i) => (a === '-' || second[i] === '-' ? gap : a === second[i] ? match : mismatch);
  return Array.from(first, column).reduce((sum, score) => sum + score, 0);
}

for (const mode of ['webgl2', 'webgl', 'cpu']) {
  test(`alignments score as in EMBOSS, and their text earns that score @${mode}`, async ({ lockstep }) => {
    const jobs = EMBOSS.flatMap(([pair, scores]) =>
      scores.map((score, i) => ({ pair, score, scoring: { ...SCORINGS[i >> 1], isLocal: i % 2 === 1 } })),
    );
    const { results, draws } = await lockstep.evaluate(alignInPage, { mode, jobs });
    expect(draws > 0).toBe(mode !== 'cpu');
    jobs.forEach(({ pair, score, scoring }, i) => {
      const { first, second, path } = results[i];
      expect([results[i].score, rescore(results[i], scoring)]).toEqual([score, score]);
      const parts = pair.map((letters, axis) => letters.slice(path[0][axis], path.at(-1)[axis]));
      expect([first, second].map((text) => text.replaceAll('-', ''))).toEqual(scoring.isLocal ? parts : pair);
    });
  });
}

test('the alignment page loads a file, aligns, names bad input, and can be cancelled', async ({ page }) => {
  await page.goto(pathToFileURL(join(root, 'demos/alignment/index.html')).href);
  const align = () => page.getByRole('button', { name: 'Align' }).press('Enter');

  const buffer = Buffer.from('\uFEFF><b>one</b>\r\ngatt\r\naca\r\n', 'utf16le');
  await page.locator('#first-file').setInputFiles({ name: 'one.fasta', mimeType: 'text/plain', buffer });
  await expect(page.locator('#first')).toHaveValue(/gatt/);
  await page.locator('#second').fill('1 GCATG CT');
  await page.locator('#kind').selectOption('local');
  await align();
  await expect(page.locator('#summary')).toContainText('Score 10.');
  await expect(page.locator('#aligned')).toHaveText('2 AT 3 || 3 AT 4');
  await expect(page.locator('#axes')).toContainText('<b>one</b> (7 letters)');
  await expect(page.locator('#times td:last-child')).toHaveText(['10', '10']);
  expect(await page.evaluate(() => globalThis.gpuRuns)).toBeGreaterThan(13);

  await page.locator('#second').fill('AC\nG%T');
  await align();
  await expect(page.locator('#error')).toContainText('line 2 has "%"');

  const long = relatedSequences(4000);
  await page.locator('#first').fill(long[0]);
  await page.locator('#second').fill(long[1]);
  await align();
  await page.waitForFunction(() => {
    if (!(document.getElementById('progress').value > 0)) return false;
    document.getElementById('cancel').click();
    return true;
  });
  await expect(page.locator('#status')).toHaveText('Cancelled.');
  await expect(page.locator('#result')).toBeHidden();
});
