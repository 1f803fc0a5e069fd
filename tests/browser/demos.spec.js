// The index, and the smaller demos.
import { existsSync, readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import cases from '../cases/gather.js';
import { NO_ADAPTER, WITHOUT_WEBGPU, draws, expect, folder, open, press, test } from './demo-pages.js';

const DEMOS = readdirSync(folder).filter((name) => existsSync(join(folder, name, 'index.html')));
const { version } = JSON.parse(readFileSync(join(folder, '../package.json')));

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

test('the index says what Lockstep is, and leads to a manual that fits a phone', async ({ page }) => {
  await page.setViewportSize({ width: 360, height: 740 });
  await open(page, '.');
  await expect(page.locator('main')).toContainText('Lockstep is a JavaScript library');
  await page.getByRole('link', { name: 'the manual' }).click();
  await page.getByRole('link', { name: 'Tutorial', exact: true }).click();
  await expect(page.locator('h1')).toHaveText('Tutorial');
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(360);
});

test('an address without its last slash gives a page that works', async ({ page }) => {
  // Firefox's driver takes a redirect for another navigation.
  const visit = (address) => page.evaluate((address) => location.assign(address), address);
  await page.goto('/tests/browser/page.html');
  await visit('/demos');
  await page.getByRole('link', { name: /^Sequence alignment/ }).click();
  await expect(page.locator('#source')).toContainText('this.cells');
  await visit('/demos/gather');
  await expect(page.locator('#shader')).toContainText('#version');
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

  await expect(page.locator('#report')).toHaveValue(
    new RegExp(`^Lockstep ${version}$[^]*^Topics: gather$`, 'm'),
  );

  await page.locator('#topic').selectOption('all');
  await expect(page.locator('#outcome')).toBeHidden();
  await expect(page.locator('#status')).toBeEmpty();
  await press(page, 'Run');
  await press(page, 'Stop');
  await expect(page.locator('#status')).toContainText('not run');
  await expect(page.locator('#report')).not.toHaveValue(/^Topics: .*whole-digits/m);
});

test('"Check this browser" leaves out a WebGL that is absent, in one line', async ({ page }) => {
  await page.addInitScript(WITHOUT_WEBGPU.API);
  await page.addInitScript(() => {
    const { getContext } = HTMLCanvasElement.prototype;
    HTMLCanvasElement.prototype.getContext = function (kind, ...rest) {
      return kind === 'webgl2' ? null : getContext.call(this, kind, ...rest);
    };
  });
  await open(page, 'check');
  await page.locator('#topic').selectOption('gather');
  await press(page, 'Run');
  await expect(page.locator('#status')).toHaveText(`${3 * cases.length} passed, 0 failed`);
  await expect(page.locator('#report')).toHaveValue(/^This browser has no WebGL2, so that is left out.$/m);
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

test('the benchmark times a job shorter than the clock can, and its chart reads on a phone', async ({
  page,
}) => {
  await page.setViewportSize({ width: 360, height: 740 });
  await page.addInitScript(() => {
    const now = performance.now.bind(performance);
    performance.now = () => 5 * Math.floor(now() / 5);
  });
  await open(page, 'benchmark');
  await page.locator('#mode').selectOption('cpu');
  await page.locator('#scale').selectOption('Small');
  await page.evaluate(() => ['run', 'stop'].forEach((id) => document.getElementById(id).click()));
  await expect(page.locator('#status')).toHaveText('Stopped.', { timeout: 50_000 });
  const time = Number(await page.locator('#table tbody td').first().textContent());
  expect(time).toBeGreaterThan(0);
  expect(time).toBeLessThan(5);
  const boxes = await page
    .locator('#chart text')
    .evaluateAll((texts) => texts.map((text) => text.getBoundingClientRect().toJSON()));
  expect(Math.min(...boxes.map(({ height }) => height))).toBeGreaterThanOrEqual(11);
  expect(Math.max(...boxes.map(({ right }) => right))).toBeLessThanOrEqual(360);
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
