import { defineConfig } from '@playwright/test';
import { chooseBrowsers } from './browsers.js';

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
  projects: chooseBrowsers(process.env.LOCKSTEP_BROWSERS).map(({ name, ...use }) => ({ name, use })),
});
