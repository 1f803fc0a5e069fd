import { defineConfig } from '@playwright/test';
import { availableParallelism } from 'node:os';
import { chooseTargets } from '../targets/targets.js';
import { planFor } from './plans.js';

const targets = chooseTargets(process.env.LOCKSTEP_BROWSERS);

export default defineConfig({
  // Compiling shaders keeps one core busy for each browser. Many browsers at once have faulted a real card.
  workers: targets.some(({ name }) => name === 'chromium-gpu') ? 1 : Math.min(availableParallelism(), 4),
  outputDir: '../../test-results/browser',
  timeout: 60_000,
  expect: { timeout: 20_000 },
  forbidOnly: Boolean(process.env.CI),
  reporter: [
    ['dot'],
    ['html', { outputFolder: '../../playwright-report', open: 'never' }],
    ['./tally-reporter.js'],
  ],
  projects: targets.map((target) => {
    const { name, browserName, launchOptions } = target;
    return { name, use: { browserName, launchOptions }, ...planFor(target).project };
  }),
});
