// Specs import `test` from here, so that every shader that they generate is held to the Direct3D rule.
import { test as base, expect } from '@playwright/test';
import { serve } from '../../web/scripts/serve.js';
import { root } from '../../web/scripts/shell.js';
import { chooseTargets, launch } from '../targets/targets.js';
import { TEST_PAGE, askForCode, watchShaders } from '../targets/test-page.js';

const expectNone = (faults) => expect(faults, 'shaders keep the Direct3D rule').toEqual([]);

export const test = base.extend({
  /** The entry of ../targets/targets.js that the test runs on. */
  target: [({}, use, { project }) => use(chooseTargets(project.name)[0]), { scope: 'worker' }],

  browser: [
    async ({ target, playwright }, use) => {
      const browser = await launch(target, playwright);
      await use(browser);
      await browser.close();
    },
    { scope: 'worker' },
  ],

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
    const shaderFaults = await watchShaders(context);
    await use(context);
    expectNone(shaderFaults());
  },

  /** One tab for a whole worker: in Firefox a new one takes longer than most tests. */
  sharedTab: [
    async ({ browser }, use) => {
      const page = await browser.newPage();
      await use({ page, shaderFaults: await watchShaders(page) });
    },
    { scope: 'worker' },
  ],

  /** A freshly loaded page in which the bundle has defined `GPU`. Use `page` for routes or init scripts. */
  lockstep: async ({ sharedTab: { page, shaderFaults }, site }, use) => {
    await page.goto(site + TEST_PAGE);
    await use(page);
    expectNone(shaderFaults());
  },

  /** `lockstep`, in which kernels get the code that the run asks for, or that the tag `@software` does. */
  kernelPage: async ({ lockstep }, use, { tags }) => {
    await askForCode(lockstep, tags.includes('@software') ? 'software' : undefined);
    await use(lockstep);
  },
});

export { expect };
