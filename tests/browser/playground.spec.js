import { watchGpu } from '../harness/watch-gpu.js';
import { colours, draws, expect, open, press, test } from './demo-pages.js';

const TENTHS = 'function (a) { return a[this.thread.x] / 10; }';
const cells = (page) => page.locator('#result td');
const editor = (page) => page.getByLabel('Kernel source');

/** Runs `prelude` in each worker before its own script, and adds the worker's draws to the page's count. */
function watchWorkers(prelude) {
  const watch = `${prelude};
    const { postMessage: post } = MessagePort.prototype;
    MessagePort.prototype.postMessage = function (reply) {
      postMessage(gpuRuns);
      post.call(this, reply);
    };`;
  globalThis.Blob = class extends Blob {
    constructor(parts, options) {
      super([watch, ...parts], options);
    }
  };
  globalThis.Worker = class extends Worker {
    constructor(script) {
      super(script);
      this.addEventListener('message', ({ data }) => (globalThis.gpuRuns = data));
    }
  };
}

async function openAt(page, example, prelude = '') {
  await page.addInitScript(watchWorkers, `(${watchGpu})(); ${prelude}`);
  await open(page, 'playground');
  await expect(page.locator('#status')).toContainText('Ran on', { timeout: 20_000 });
  if (example) await page.locator('#example').selectOption(example);
}

async function runIn(page, mode) {
  await page.locator('#mode').selectOption(mode);
  await press(page, 'Run');
  await expect(page.locator('#status')).toContainText(`Ran on ${mode} `, { timeout: 20_000 });
}

test('the playground paints, computes and explains', async ({ page }) => {
  await openAt(page);
  expect(await colours(page)).toBeGreaterThan(20);
  await expect.poll(() => draws(page)).toBeGreaterThan(0);

  await page.locator('#example').selectOption('Greatest common divisors');
  await expect(page.locator('#result tbody tr').nth(6).locator('td')).toHaveText([...'612321612321']);
  await page.locator('#example').selectOption('Matrix product');
  for (const [mode, code] of Object.entries({
    cpu: 'mem_store',
    webgl: 'void main',
    webgl2: '#version 300',
  })) {
    await runIn(page, mode);
    await expect(cells(page)).toHaveText(['1', '2', '3', '6', '4', '5', '6', '15']);
    await expect(page.locator('#code')).toContainText(code);
  }
  await expect(page.locator('#ir')).not.toBeEmpty();
});

test('the playground paints and shows WGSL @webgpu', async ({ page }) => {
  await openAt(page);
  const before = await draws(page);
  await runIn(page, 'webgpu');
  expect(await colours(page)).toBeGreaterThan(20);
  await expect.poll(() => draws(page)).toBeGreaterThan(before);
  await expect(page.locator('#code')).toContainText('@compute');
});

test('the playground says so if there is no WebGPU', async ({ page }) => {
  await openAt(page, 'Matrix product', 'delete WorkerNavigator.prototype.gpu');
  await page.locator('#mode').selectOption('webgpu');
  await expect(page.locator('#error')).toContainText(/WebGPU/i);
  await page.locator('#mode').selectOption('cpu');
  await expect(page.locator('#error')).toBeHidden();
});

test('the playground underlines a mistake, after an emoji too, and in a helper', async ({ page }) => {
  await openAt(page, 'A mistake');
  await expect(page.locator('.cm-lintRange-error')).toHaveText('gain');
  await expect(page.locator('#error')).toContainText("Identifier is not defined: 'gain'");

  await editor(page).fill('function (a) { /* 🎉🎉 */ return volume; }');
  await expect(page.locator('.cm-lintRange-error')).toHaveText('volume');

  await editor(page).fill('function (a) { return half(1); }');
  await page.getByLabel('Helper functions').fill('function one() { return 1; } const half = (v) => v / two;');
  await expect(page.locator('#helpers .cm-lintRange-error')).toHaveText('two');

  await page.locator('#args').fill('[1, <b>');
  await expect(page.locator('#error')).toContainText('The arguments must be JSON');
});

test('the playground takes constants, helpers and any usual size, and runs from every field', async ({
  page,
}) => {
  await openAt(page, 'Constants and helpers');
  await expect(cells(page)).toHaveText(['0', '0.25', '0.5', '0.75', '1', '1', '1', '1']);
  const edits = [
    [page.locator('#output'), '[2, 2]', ['0', '0.25', '0', '0.25']],
    [page.locator('#constants'), '{ "gain": 0.5 }', ['0', '0.5', '0', '0.5']],
    [page.locator('#args'), '[1, 4]', ['0.5', '1', '0.5', '1']],
    [page.getByLabel('Helper functions'), 'const limit = (v) => -v;', ['-0.5', '-2', '-0.5', '-2']],
    [editor(page), TENTHS, ['0.1', '0.4', '0.1', '0.4']],
  ];
  for (const [field, text, values] of edits) {
    await field.fill(text);
    await field.press('ControlOrMeta+Enter');
    await expect(cells(page)).toHaveText(values);
  }
});

test('the playground shows every plane', async ({ page }) => {
  await openAt(page, 'Greatest common divisors');
  await editor(page).fill('function () { return this.thread.z; }');
  await page.locator('#output').fill('1, 1, 10');
  await press(page, 'Run');
  await page.getByText('z = 9').click();
  await expect(cells(page)).toHaveText([...'012345679']);
});

test('the playground keeps a kernel through a reload, an example, Back, and a link', async ({
  page,
  context,
}) => {
  await openAt(page, 'A mistake');
  await editor(page).fill(TENTHS);
  await expect(page).toHaveURL(/%2F\+10/);
  await page.reload();
  await expect(editor(page)).toHaveText(TENTHS);

  await page.locator('#example').selectOption('Matrix product');
  await page.evaluate(() => history.back());
  await expect(editor(page)).toHaveText(TENTHS);
  await page.locator('#example').selectOption('Matrix product');
  await page.locator('#example').selectOption('Your own');
  await expect(editor(page)).toHaveText(TENTHS);

  const other = await context.newPage();
  await other.goto(await page.evaluate(() => location.href));
  await expect(cells(other)).toHaveText(['0.1', '0.2', '0.3', '0.4'], { timeout: 20_000 });
});

test('the playground stops an endless loop, and does not run on a change of mode', async ({ page }) => {
  await openAt(page, 'A mistake');
  await editor(page).fill('function (a) { let v = 0; while (a[0] > 0) v = (v + 1) & 7; return v; }');
  await page.locator('#mode').selectOption('webgl2');
  await expect(page.locator('#code')).toContainText('& 7');
  await expect(page.locator('#status')).toContainText('Not run');

  await press(page, 'Run');
  await expect(page.locator('#status')).toHaveText('Running…');
  await press(page, 'Stop');
  await expect(page.locator('#status')).toHaveText('Stopped.');
  await page.locator('#example').selectOption('An array indexed by another');
  await expect(cells(page)).toHaveText(['10', '11', '13', '14'], { timeout: 20_000 });
});

test('the playground has a dark editor in dark mode', async ({ page }) => {
  await openAt(page);
  // Not every browser can be told to prefer it, and the colours follow this property.
  await page.addStyleTag({ content: ':root { color-scheme: dark !important }' });
  const red = (selector, property) =>
    page
      .locator(selector)
      .first()
      .evaluate((node, property) => parseInt(getComputedStyle(node)[property].match(/\d+/)), property);
  expect(await red('.cm-gutters', 'backgroundColor')).toBeLessThan(60);
  expect(await red('.cm-editor', 'backgroundColor')).toBeLessThan(60);
  expect(await red('.cm-content', 'color')).toBeGreaterThan(200);
});
