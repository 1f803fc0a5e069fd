// What the specs of the demos share. Pages are opened from file://, where a page may do the least.
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { root } from '../../web/scripts/shell.js';
import { test as base, expect } from './fixtures.js';

export { expect };

export const folder = join(root, 'demos');

export const test = base.extend({
  page: async ({ page }, use) => {
    const errors = [];
    page.on('pageerror', (error) => errors.push(error.message));
    page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
    await use(page);
    expect(errors).toEqual([]);
  },
});

export const open = (page, name) => page.goto(pathToFileURL(join(folder, name, 'index.html')).href);
export const press = (page, name) => page.getByRole('button', { name, exact: true }).press('Enter');
export const draws = (page) => page.evaluate(() => globalThis.gpuRuns);

export const NO_ADAPTER = 'This browser has no WebGPU adapter, so WebGPU is left out.';

/** Makes the page's browser one that has no WebGPU, or has the API but no adapter. */
export const WITHOUT_WEBGPU = {
  API: () => delete Navigator.prototype.gpu,
  adapter: () => navigator.gpu && (navigator.gpu.requestAdapter = async () => null),
};

/** How many colours the page's canvas shows. */
export const colours = (page) =>
  page.locator('canvas').evaluate((canvas) => {
    const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext('2d');
    copy.drawImage(canvas, 0, 0);
    return new Set(new Uint32Array(copy.getImageData(0, 0, canvas.width, canvas.height).data.buffer)).size;
  });
