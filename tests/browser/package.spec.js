// The tarball, installed outside the checkout. tests/node/package.test.js has Node's half.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { serve } from '../../web/scripts/serve.js';
import { installPackage } from '../package/install.js';
import { buildWithWebpack } from '../package/webpack.js';
import { test as base, expect } from './fixtures.js';

const test = base.extend({
  consumer: [
    async ({}, use) => {
      const { folder, remove } = installPackage();
      const { url, close } = await serve(folder);
      await use({ folder, url });
      close();
      remove();
    },
    { scope: 'worker' },
  ],
});

async function expectReproduction(page, url) {
  await page.goto(url);
  await expect(page.locator('output')).toHaveText('10,11,13,14 on webgl2');
}

test('a script tag works from file://, in any charset', ({ page, consumer }) =>
  expectReproduction(page, pathToFileURL(join(consumer.folder, 'script-tag.html')).href));

test('the ES module works with no bundler', ({ page, consumer }) =>
  expectReproduction(page, `${consumer.url}/module.html`));

test('a worker imports the script', ({ page, consumer }) =>
  expectReproduction(page, `${consumer.url}/worker.html`));

test('a Vite production build works, through the alias gpu.js', async ({ page, consumer }) => {
  const { build } = await import('vite');
  const input = join(consumer.folder, 'vite.html');
  await build({ root: consumer.folder, base: './', logLevel: 'error', build: { rollupOptions: { input } } });
  await expectReproduction(page, `${consumer.url}/dist/vite.html`);
});

for (const how of ['import', 'require']) {
  test(`a webpack production build works, by ${how}`, async ({ page, consumer }) => {
    const { file, complaints } = await buildWithWebpack(consumer.folder, `webpack-${how}.js`);
    expect(complaints).toEqual([]);
    await page.addScriptTag({ path: file });
    const outcome = JSON.parse(readFileSync(join(consumer.folder, 'tour-outcome.json')));
    expect(await page.evaluate(() => globalThis.outcome)).toEqual(outcome);
  });
}
