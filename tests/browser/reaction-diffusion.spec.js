import { PATTERNS } from '../../demos/reaction-diffusion/patterns.js';
import { colours, draws, expect, open, press, test } from './demo-pages.js';

async function openPaused(page) {
  await open(page, 'reaction-diffusion');
  await press(page, 'Pause');
  await press(page, 'Restart');
  await expect(page.locator('#status')).toHaveText(/^Step 0 /);
}

test('reaction-diffusion grows a pattern with no readback', async ({ page }) => {
  await open(page, 'reaction-diffusion');
  await expect(page.locator('#status')).toContainText('on webgl2');
  await page
    .locator('canvas')
    .evaluate((canvas) => (canvas.getContext('webgl2').readPixels = () => console.error('a readback')));
  await expect(page.locator('#status')).toHaveText(/^Step ([4-9]\d|\d{3,}) .* on webgl2/);
  await press(page, 'Pause');
  expect(await colours(page)).toBeGreaterThan(20);

  await press(page, 'Restart');
  await expect(page.locator('#status')).toHaveText(/^Step 0 /);
  expect(await colours(page)).toBe(2);
});

for (const mode of ['webgpu', 'webgl', 'cpu']) {
  test(`reaction-diffusion runs on the backend that is chosen @${mode}`, async ({ page }) => {
    await openPaused(page);
    const before = await draws(page);
    await page.locator('#mode').selectOption(mode);
    await press(page, 'Play');
    await expect(page.locator('#status')).toHaveText(new RegExp(`^Step \\d{2,} .* on ${mode}\\b`), {
      timeout: 20_000,
    });
    await press(page, 'Pause');
    await expect.poll(() => colours(page)).toBeGreaterThan(20);
    expect((await draws(page)) > before).toBe(mode !== 'cpu');
  });
}

test('every pattern lives on @cpu', async ({ lockstep }) => {
  for (const [name, pattern] of Object.entries(PATTERNS)) {
    const greens = await lockstep.evaluate(async (pattern) => {
      const { createDish } = await import('/demos/reaction-diffusion/dish.js');
      const gpu = new GPU({ mode: 'cpu' });
      const dish = createDish(gpu);
      await dish.clear();
      for (let i = 0; i < 48; i++) await dish.stroke(...Array(2).fill([(i * 97) % 320, (i * i * 31) % 240]));
      for (let i = 0; i < 1000; i++) await dish.step(pattern);
      await dish.paint();
      return new Set(
        gpu.kernels
          .at(-1)
          .getPixels()
          .filter((_, at) => at % 4 === 1),
      ).size;
    }, pattern);
    expect(greens, name).toBeGreaterThan(50);
  }
});

test('a fast drag leaves a line', async ({ page }) => {
  await openPaused(page);
  const canvas = page.locator('canvas');
  await canvas.scrollIntoViewIfNeeded();
  const { x, y, width, height } = await canvas.boundingBox();
  await page.mouse.move(x + 5, y + height / 2);
  await page.mouse.down();
  await page.mouse.move(x + width - 5, y + height / 2);
  await page.mouse.up();
  const coloursAlongIt = () =>
    canvas.evaluate((canvas) => {
      const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext('2d');
      copy.drawImage(canvas, 0, 0);
      return new Set(new Uint32Array(copy.getImageData(0, canvas.height / 2, canvas.width, 1).data.buffer))
        .size;
    });
  await expect.poll(coloursAlongIt).toBe(1);
});

test('a lost context is told in plain words, and the pattern starts again when it is back', async ({
  page,
}) => {
  await open(page, 'reaction-diffusion');
  await expect(page.locator('#status')).toContainText('on webgl2');
  await page.locator('canvas').evaluate((canvas) => {
    globalThis.loser = canvas.getContext('webgl2').getExtension('WEBGL_lose_context');
    canvas.addEventListener('webglcontextlost', () => setTimeout(() => (globalThis.isLost = true)));
    globalThis.loser.loseContext();
  });
  await expect(page.locator('#error')).toHaveText(/^The browser took the GPU away/);
  await page.waitForFunction(() => globalThis.isLost);
  await page.evaluate(() => globalThis.loser.restoreContext());
  await expect(page.locator('#status')).toHaveText(/^Step [1-9]/);
  await expect(page.locator('#error')).toBeEmpty();
});
