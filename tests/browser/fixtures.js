// Specs import `test` from here, so that every shader that they generate is held to the Direct3D rule.
import { test as base, expect } from '@playwright/test';
import { serve } from '../../web/scripts/serve.js';
import { root } from '../../web/scripts/shell.js';
import { shaderFaults } from '../harness/shader-rule.js';
import { watchWebGL } from '../harness/watch-webgl.js';

const TEST_PAGE = '/tests/browser/page.html';

/** Watches the pages of `context`, and returns a function that checks the shaders seen since its last call. */
async function watchShaders(context) {
  const shaders = new Set();
  await context.exposeFunction('onShader', (source) => void shaders.add(source));
  await context.addInitScript(watchWebGL);
  return () => {
    const faults = new Set([...shaders].flatMap(shaderFaults));
    shaders.clear();
    expect([...faults], 'shaders keep the Direct3D rule').toEqual([]);
  };
}

export const test = base.extend({
  /** The project's root, served on loopback. */
  site: [
    async ({}, use) => {
      const server = await serve(root);
      await use(server.url);
      server.close();
    },
    { scope: 'worker' },
  ],

  baseURL: ({ site }, use) => use(site),

  context: async ({ context }, use) => {
    const checkShaders = await watchShaders(context);
    await use(context);
    checkShaders();
  },

  /** One tab for a whole worker: in Firefox a new one takes longer than most tests. */
  sharedTab: [
    async ({ browser, site }, use) => {
      const context = await browser.newContext({ baseURL: site });
      const checkShaders = await watchShaders(context);
      await use({ page: await context.newPage(), checkShaders });
      await context.close();
    },
    { scope: 'worker' },
  ],

  /** A freshly loaded page in which the bundle has defined `GPU`. Use `page` for routes or init scripts. */
  lockstep: async ({ sharedTab: { page, checkShaders } }, use) => {
    await page.goto(TEST_PAGE);
    await use(page);
    checkShaders();
  },
});

export { expect };
