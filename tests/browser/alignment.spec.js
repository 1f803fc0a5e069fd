// The alignment demo: its scores on each GPU backend against parasail's, and its page.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { relatedSequences } from '../../demos/alignment/example.js';
import { createScoring } from '../../demos/alignment/scoring.js';
import { root } from '../../web/scripts/shell.js';
import { assertPathEarnsScore } from '../node/alignment-path.js';
import { test as base, expect } from './fixtures.js';

const PARASAIL = JSON.parse(readFileSync(join(root, 'tests/node/fixtures/alignment-parasail.json')));
const lettersOf = (id) => PARASAIL.sequences[id].letters;

const test = base.extend({
  /** The demo, freshly opened from file://. */
  demo: async ({ sharedTab: { page } }, use) => {
    const errors = [];
    const note = (error) => errors.push(error.message);
    const viewport = page.viewportSize();
    page.on('pageerror', note);
    await page.goto(pathToFileURL(join(root, 'demos/alignment/index.html')).href);
    await use(page);
    page.off('pageerror', note);
    await page.setViewportSize(viewport);
    expect(errors).toEqual([]);
  },
});

async function run(page) {
  await page.locator('#align').press('Enter');
  await expect(page.locator('#status')).toHaveText('Done.');
}

async function fill(page, first, second) {
  await page.locator('#first').fill(first);
  await page.locator('#second').fill(second);
}

/** In Firefox, Playwright's `fill` adds to a number field's text. */
async function retype(page, selector, text) {
  await page.locator(selector).press('ControlOrMeta+a');
  await page.keyboard.type(text);
}

const load = (page, id, buffer) =>
  page.locator(`#${id}-file`).setInputFiles({ name: 'input.fasta', mimeType: 'text/plain', buffer });

/** Presses Save. Playwright hears of no download in Firefox, so there the file is taken on its way out. */
async function savedText(page, browserName) {
  const save = () => page.locator('#save-alignment').click();
  if (browserName === 'chromium') {
    const [download] = await Promise.all([page.waitForEvent('download'), save()]);
    return readFileSync(await download.path(), 'utf8');
  }
  await page.evaluate(() => {
    URL.createObjectURL = (blob) => ((globalThis.savedBlob = blob), '#');
    HTMLAnchorElement.prototype.click = () => (globalThis.saved = globalThis.savedBlob.text());
  });
  await save();
  return page.evaluate(() => globalThis.saved);
}

/** Runs the form, and presses Cancel as soon as the activity has made some progress. */
const cancelDuring = (page, activity) =>
  page.evaluate((activity) => {
    const [status, progress] = ['status', 'progress'].map((id) => document.getElementById(id));
    const observer = new MutationObserver(() => {
      if (!status.textContent.startsWith(activity) || progress.value === 0) return;
      observer.disconnect();
      document.getElementById('cancel').click();
    });
    observer.observe(progress, { attributes: true });
    document.getElementById('align').click();
  }, activity);

async function scoreInPage({ mode, settings, query, subjects }) {
  const [{ align }, { Engine }, { createScoring }, { search }] = await Promise.all(
    ['align', 'engine', 'scoring', 'search'].map((name) => import(`/demos/alignment/${name}.js`)),
  );
  const gpu = new globalThis.GPU({ mode });
  const engine = new Engine(gpu, createScoring(settings));
  const { score, lines, start, end } = await align(engine, query, subjects[0], { tileSide: 100 });
  const scores = [...(await search(engine, query, subjects))];
  await gpu.destroy();
  return { alignment: { score, lines, start, end }, scores, draws: globalThis.gpuRuns };
}

// tests/node/alignment-scores.test.js has every case on the CPU. These are one global and one local.
for (const mode of ['webgl2', 'webgl', 'webgpu']) {
  test(`proteins score as in parasail, and the path earns that score @${mode}`, async ({ kernelPage }) => {
    for (const known of PARASAIL.cases.slice(0, 2)) {
      const settings = { ...known.settings, isProtein: true };
      const [query, subjects] = [lettersOf(known.query), known.subjects.slice(0, 3).map(lettersOf)];
      const { alignment, scores, draws } = await kernelPage.evaluate(scoreInPage, {
        mode,
        settings,
        query,
        subjects,
      });
      expect(draws).toBeGreaterThan(0);
      expect([alignment.score, scores]).toEqual([known.scores[0], known.scores.slice(0, 3)]);
      assertPathEarnsScore(alignment, [query, subjects[0]], createScoring(settings));
    }
  });
}

test('the page reads a GenBank block, says what it took it for, and names a bad line', async ({ demo }) => {
  await fill(demo, 'ORIGIN\n1 gattaca\n//', 'GAUUACA');
  await run(demo);
  await expect(demo.locator('#summary')).toContainText('Score 35. Identity 7/7');
  await expect(demo.locator('#names')).toHaveText(/\(DNA, 7 letters\).*\(RNA, 7 letters\)/);
  await expect(demo.locator('#times td:last-child')).toHaveText(['35', '35']);

  await demo.locator('#second').fill('AC\nG%T');
  await demo.locator('#align').click();
  await expect(demo.locator('#error')).toContainText('line 2 has "%"');

  await fill(demo, 'A'.repeat(200), 'A'.repeat(200));
  await retype(demo, '#match', '999.99');
  await demo.locator('#align').click();
  await expect(demo.locator('#error')).toContainText('float32 is exact only up to');
});

test('the page aligns on WebGPU @webgpu', async ({ demo }) => {
  await fill(demo, 'GATTACA', 'GATACA');
  await demo.locator('#mode').selectOption('webgpu');
  await run(demo);
  await expect(demo.locator('#times td:last-child')).toHaveText(['20', '20']);
  expect(await demo.evaluate(() => globalThis.gpuRuns)).toBeGreaterThan(0);
});

test('a file of two records is aligned with itself, copied and saved, until a setting changes', async ({
  demo,
  browserName,
}) => {
  await load(
    demo,
    'second',
    Buffer.from('\uFEFF><b>one</b>\r\nccgatt\r\naca\r\n>two\r\nGATTACAT', 'utf16le'),
  );
  await expect(demo.locator('#first')).toHaveValue('');
  await demo.locator('#kind').selectOption('local');
  await run(demo);
  await expect(demo.locator('#names')).toHaveText(
    'First: <b>one</b> (DNA, 9 letters). Second: two (DNA, 8 letters).',
  );
  await expect(demo.locator('#settings')).toHaveText(
    'Local, match 5, mismatch -4, gap open 10, gap extend 0.5.',
  );
  await expect(demo.locator('#aligned')).toHaveText('3 GATTACA 9 ||||||| 1 GATTACA 7');
  await expect(demo.locator('#cigar')).toHaveText('2S7=');

  const saved = await savedText(demo, browserName);
  expect(saved).toMatch(/# 1: <b>one<\/b>\n# 2: two\n[^]*# Score: 35\n# CIGAR: 2S7=\n/);
  await demo.evaluate(
    () => void (navigator.clipboard.writeText = async (text) => (globalThis.copied = text)),
  );
  await demo.locator('#copy-alignment').click();
  await expect(demo.locator('#alignment-note')).toHaveText('Copied.');
  expect(await demo.evaluate(() => globalThis.copied)).toBe(saved);

  for (const [id, text] of [
    ['#open', '11'],
    ['#first', 'ACGT'],
  ]) {
    await run(demo);
    await retype(demo, id, text);
    await expect(demo.locator('#result')).toBeHidden();
    await expect(demo.locator('#speed')).toBeHidden();
    await expect(demo.locator('#status')).toContainText('have changed');
  }
});

test('a search lists its top hits, and shows the alignment of one on a phone', async ({ demo }) => {
  const { query, subjects, scores, settings } = PARASAIL.cases[1];
  const fasta = (id) => `>${PARASAIL.sequences[id].name}\n${lettersOf(id)}\n`;
  await demo.setViewportSize({ width: 390, height: 800 });
  await demo.locator('#example-search').click();
  await fill(demo, fasta(query), subjects.map(fasta).join(''));
  for (const id of ['open', 'extend']) await retype(demo, `#${id}`, String(settings[id]));
  await run(demo);
  await expect(demo.locator('#hits td:last-child')).toHaveText(scores.toSorted((a, b) => b - a).map(String));

  await demo.getByRole('button', { name: subjects[0] }).click();
  await expect(demo.locator('#summary')).toContainText(`Score ${scores[0]}.`);
  await expect(demo.locator('#names')).toContainText(`${subjects[0]} Hemoglobin subunit beta (protein, 147`);
  for (const selector of ['html', '#aligned'])
    expect(await demo.locator(selector).evaluate((node) => node.scrollWidth - node.clientWidth)).toBe(0);

  await demo.locator('#kind').selectOption('global');
  await expect(demo.locator('#search-result')).toBeHidden();
});

test('Cancel stops an alignment or a search, and during the comparison keeps the alignment', async ({
  demo,
}) => {
  await fill(demo, ...relatedSequences(20_000));
  await cancelDuring(demo, 'Aligning');
  await expect(demo.locator('#status')).toHaveText('Cancelled.');
  await expect(demo.locator('#result')).toBeHidden();

  await demo.locator('#example-dna').click();
  await cancelDuring(demo, 'Timing');
  await expect(demo.locator('#result')).toBeVisible();
  await expect(demo.locator('#status')).toHaveText('Cancelled.');
  await expect(demo.locator('#result')).toBeVisible();
  await expect(demo.locator('#times tbody th')).toHaveText(['Lockstep (CPU)']);

  const [query, subject] = relatedSequences(1000);
  await demo.locator('#task').selectOption('search');
  await demo.locator('#first').fill(query);
  await load(demo, 'second', Buffer.from(`>copy\n${subject}\n`.repeat(2000)));
  await expect(demo.locator('#second')).toHaveAttribute('placeholder', /input.fasta is loaded/);
  await cancelDuring(demo, 'Searching');
  await expect(demo.locator('#status')).toHaveText('Cancelled.');
  await expect(demo.locator('#search-result')).toBeHidden();
});
