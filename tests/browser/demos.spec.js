// The demo pages, opened from file:// as well as from a server.
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { root } from '../../web/scripts/shell.js';
import cases from '../cases/gather.js';
import { test as base, expect } from './fixtures.js';

const folder = join(root, 'demos');
const DEMOS = readdirSync(folder).filter((name) => existsSync(join(folder, name, 'index.html')));

const test = base.extend({
  page: async ({ page }, use) => {
    const errors = [];
    page.on('pageerror', (error) => errors.push(error.message));
    page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
    await use(page);
    expect(errors).toEqual([]);
  },
});

const open = (page, name) => page.goto(pathToFileURL(join(folder, name, 'index.html')).href);
const press = (page, name) => page.getByRole('button', { name, exact: true }).press('Enter');
const draws = (page) => page.evaluate(() => globalThis.gpuRuns);

const NO_ADAPTER = 'This browser has no WebGPU adapter, so WebGPU is left out.';

/** Makes the page's browser one that has no WebGPU, or has the API but no adapter. */
const WITHOUT_WEBGPU = {
  API: () => delete Navigator.prototype.gpu,
  adapter: () => navigator.gpu && (navigator.gpu.requestAdapter = async () => null),
};

/** How many colours the page's canvas shows. */
const colours = (page) =>
  page.locator('canvas').evaluate((canvas) => {
    const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext('2d');
    copy.drawImage(canvas, 0, 0);
    return new Set(new Uint32Array(copy.getImageData(0, 0, canvas.width, canvas.height).data.buffer)).size;
  });

test('the index leads to every demo, and each fits a phone and labels its controls', async ({ page }) => {
  await page.setViewportSize({ width: 360, height: 740 });
  await page.goto('/');
  const links = await page.locator('.index a').evaluateAll((anchors) => anchors.map(({ href }) => href));
  expect(links.map((link) => link.split('/').at(-2)).sort()).toEqual(DEMOS);
  for (const link of [page.url(), ...links]) {
    await page.goto(link);
    const faults = await page.evaluate(() => ({
      overflow: document.documentElement.scrollWidth - document.documentElement.clientWidth,
      unlabelled: [...document.querySelectorAll('input, select, textarea')]
        .filter((control) => control.labels.length === 0 && !control.ariaLabel)
        .map(({ id }) => id),
    }));
    expect.soft(faults, link).toEqual({ overflow: 0, unlabelled: [] });
  }
});

test('the reproduction is right on every backend of a browser without WebGPU', async ({ page }) => {
  await page.addInitScript(WITHOUT_WEBGPU.API);
  await open(page, 'gather');
  await expect(page.locator('#adapter')).toHaveText(NO_ADAPTER);
  await expect(page.locator('#results td:nth-child(2)')).toHaveText(['webgl2', 'webgl2', 'webgl', 'cpu']);
  await expect(page.locator('#results td:nth-child(n + 4)')).toHaveText(Array(8).fill('10,11,13,14 ✓'));
  await expect(page.locator('#shader')).toContainText('#version 300 es');
  await expect(page.locator('#padded-shader')).toContainText('texelFetch(a1');
  await expect(page.locator('#renderer')).not.toHaveText(/^(no WebGL)?$/);
  expect(await draws(page)).toBeGreaterThanOrEqual(3);
});

test('the reproduction is right on WebGPU @webgpu', async ({ page }) => {
  await open(page, 'gather');
  const cells = page.locator('#results tbody tr').last().locator('td');
  await expect(cells).toHaveText(['webgpu', '10,11,13,14', '10,11,13,14 ✓', '10,11,13,14 ✓']);
  await expect(page.locator('#adapter')).toHaveText(/^WebGPU adapter: ./);
});

test('the playground paints, computes and explains', async ({ page }) => {
  await open(page, 'playground');
  expect(await colours(page)).toBeGreaterThan(20);
  expect(await draws(page)).toBeGreaterThan(0);

  await page.locator('#example').selectOption('Greatest common divisors');
  await expect(page.locator('#result tbody tr').nth(6).locator('td')).toHaveText([...'612321612321']);
  await page.locator('#example').selectOption('Matrix product');
  for (const mode of ['cpu', 'webgl', 'webgl2']) {
    await page.locator('#mode').selectOption(mode);
    await expect(page.locator('#status')).toContainText(`Ran on ${mode} `);
    await expect(page.locator('#result td')).toHaveText(['1', '2', '3', '6', '4', '5', '6', '15']);
  }
  await expect(page.locator('#code')).toContainText('void main');
  await expect(page.locator('#ir')).not.toBeEmpty();
});

test('the playground paints, computes and shows WGSL @webgpu', async ({ page }) => {
  await open(page, 'playground');
  const before = await draws(page);
  await page.locator('#mode').selectOption('webgpu');
  await expect(page.locator('#status')).toContainText('Ran on webgpu ');
  expect(await colours(page)).toBeGreaterThan(20);
  expect(await draws(page)).toBeGreaterThan(before);

  await page.locator('#example').selectOption('Matrix product');
  await expect(page.locator('#result td')).toHaveText(['1', '2', '3', '6', '4', '5', '6', '15']);
  await expect(page.locator('#code')).toContainText('@compute');

  await page.locator('#example').selectOption('A mistake');
  await expect(page.locator('.cm-lintRange-error')).toHaveText('gain');
});

test('the playground drops a result that comes after a later one @webgpu', async ({ page }) => {
  await open(page, 'playground');
  await page.locator('#example').selectOption('Matrix product');
  await page.evaluate(() => {
    const { mapAsync } = GPUBuffer.prototype;
    const released = new Promise((resolve) => (globalThis.release = resolve));
    globalThis.reads = { begun: 0, ended: 0 };
    GPUBuffer.prototype.mapAsync = async function (...args) {
      globalThis.reads.begun++;
      await Promise.all([mapAsync.apply(this, args), released]);
      setTimeout(() => globalThis.reads.ended++);
    };
  });
  await page.locator('#mode').selectOption('webgpu');
  await expect(page.locator('#status')).toHaveText('Running…');
  await page.locator('#mode').selectOption('cpu');
  await expect(page.locator('#status')).toContainText('Ran on cpu ');

  await page.evaluate(() => globalThis.release());
  const allRead = () => globalThis.reads.ended > 0 && globalThis.reads.ended === globalThis.reads.begun;
  await expect.poll(() => page.evaluate(allRead)).toBe(true);
  await expect(page.locator('#status')).toContainText('Ran on cpu ');
});

test('the playground underlines a mistake, and runs once it is mended', async ({ page }) => {
  await open(page, 'playground');
  await page.locator('#example').selectOption('A mistake');
  await expect(page.locator('.cm-lintRange-error')).toHaveText('gain');
  await expect(page.locator('#error')).toContainText("Identifier is not defined: 'gain'");

  await page.locator('.cm-content').focus();
  await page.keyboard.press('ControlOrMeta+a');
  await page.keyboard.type('function (a) { return a[this.thread.x] / 10; }');
  await expect(page.locator('#error')).toBeHidden();
  await page.keyboard.press('ControlOrMeta+Enter');
  await expect(page.locator('#result td').first()).toHaveText('0.1');

  await page.locator('#args').fill('[1, <b>');
  await expect(page.locator('#error')).toContainText('The arguments must be JSON');
});

test('reaction-diffusion grows a pattern with no readback', async ({ page }) => {
  await open(page, 'reaction-diffusion');
  await page.evaluate(
    () => (WebGL2RenderingContext.prototype.readPixels = () => console.error('a readback')),
  );
  await expect(page.locator('#status')).toHaveText(/^Step ([4-9]\d|\d{3,}) .* on webgl2/);
  await press(page, 'Pause');
  expect(await colours(page)).toBeGreaterThan(20);

  await press(page, 'Restart');
  await expect(page.locator('#status')).toHaveText(/^Step 0 /);
  expect(await colours(page)).toBe(2);
});

test('"Check this browser" runs the cases, and reports', async ({ page }) => {
  await page.addInitScript(WITHOUT_WEBGPU.API);
  await open(page, 'check');
  await page.locator('#topic').selectOption('gather');
  await press(page, 'Run');
  await expect(page.locator('#status')).toHaveText(`${4 * cases.length} passed, 0 failed`);
  await expect(page.locator('#grid td')).toHaveText(Array(4).fill(`${cases.length}/${cases.length} ✓`));

  // A driver that draws nothing must not pass.
  await page.evaluate(() => (WebGL2RenderingContext.prototype.drawArrays = () => {}));
  await press(page, 'Run');
  await expect(page.locator('#status')).toHaveText(`${3 * cases.length} passed, ${cases.length} failed`);
  await expect(page.locator('#report')).toHaveValue(/webgl2: gather: an array indexed by another: /);

  await page.locator('#topic').selectOption('all');
  await press(page, 'Run');
  await press(page, 'Stop');
  await expect(page.locator('#status')).toContainText('not run');
});

test('"Check this browser" runs the cases on WebGPU too @webgpu', async ({ page }) => {
  await open(page, 'check');
  await page.locator('#topic').selectOption('gather');
  await press(page, 'Run');
  await expect(page.locator('#status')).toHaveText(`${5 * cases.length} passed, 0 failed`);
  await expect(page.locator('#grid thead')).toContainText('webgpu');
  await expect(page.locator('#report')).toHaveValue(/^WebGPU adapter: ./m);
});

for (const [missing, remove] of Object.entries(WITHOUT_WEBGPU)) {
  test(`with no WebGPU ${missing}, each demo says so once @webgpu`, async ({ page }) => {
    await page.addInitScript(remove);
    await open(page, 'check');
    await expect(page.locator('#adapter')).toHaveText(NO_ADAPTER);
    await expect(page.locator('#grid thead th')).toHaveText(['Cases', 'webgl2', 'webgl', 'unsigned', 'cpu']);

    await open(page, 'benchmark');
    await expect(page.locator('#adapter')).toHaveText(NO_ADAPTER);
    await expect(page.locator('option[value=webgpu]')).toHaveJSProperty('disabled', true);

    await open(page, 'playground');
    await page.locator('#mode').selectOption('webgpu');
    await expect(page.locator('#error')).toContainText(/WebGPU/i);
    await page.locator('#mode').selectOption('cpu');
    await expect(page.locator('#error')).toBeHidden();
  });
}

// bench.spec.js runs every workload, so the first will do here.
test('the benchmark races all five contenders @webgpu', async ({ page }) => {
  await open(page, 'benchmark');
  await expect(page.locator('#adapter')).toHaveText(/^WebGPU adapter: ./);
  await page.locator('#mode').selectOption('webgpu');
  await expect(page.locator('#code')).toContainText('On WebGPU, ');
  await page.locator('#scale').selectOption('Small');
  await page.evaluate(() => ['run', 'stop'].forEach((id) => document.getElementById(id).click()));
  await expect(page.locator('#status')).toHaveText('Stopped.', { timeout: 50_000 });
  await expect(page.locator('#failures')).toBeEmpty();
  const times = page.locator('#table tbody tr:first-child td:nth-child(-n + 6)');
  await expect(times).toHaveText(Array(5).fill(/^[\d.]+$/));
  await expect(page.locator('#chart svg')).toContainText('WebGPU: ');
});

for (const mode of ['webgl2', 'cpu']) {
  test(`the benchmark agrees with JavaScript and draws its chart @${mode}`, async ({ page }) => {
    test.slow();
    await open(page, 'benchmark');
    await page.locator('#mode').selectOption(mode);
    await page.locator('#scale').selectOption('Small');
    await press(page, 'Run');
    await expect(page.locator('#status')).toContainText('Done', { timeout: 150_000 });
    await expect(page.locator('#failures')).not.toContainText(/Lockstep|TensorFlow|jax-js/);
    await expect(page.locator('#chart svg')).toContainText('Matrix product');
    await expect(page.locator('#table tr').last()).toHaveText(/^Geometric mean((▼ )?[\d.]+×){2}$/);
    await expect(page.locator('#score')).toContainText(/the fastest other, Lockstep wins \d+, loses \d+/);
    await expect(page.locator('#code')).toContainText(/for a (graphics card|software renderer)/);
  });
}
