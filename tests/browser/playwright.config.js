import { defineConfig } from '@playwright/test';
import { chooseTargets } from '../targets/targets.js';
import { planFor } from './plans.js';

export default defineConfig({
  outputDir: '../../test-results/browser',
  timeout: 60_000,
  expect: { timeout: 20_000 },
  forbidOnly: Boolean(process.env.CI),
  reporter: [
    ['dot'],
    ['html', { outputFolder: '../../playwright-report', open: 'never' }],
    ['./tally-reporter.js'],
  ],
  projects: chooseTargets(process.env.LOCKSTEP_BROWSERS).map((target) => {
    const { name, browserName, launchOptions } = target;
    return { name, use: { browserName, launchOptions }, ...planFor(target).project };
  }),
});
