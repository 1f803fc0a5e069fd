// Starts programs that drive browsers, with the browsers and the display that they need.
import { join } from 'node:path';
import { chooseBrowsers } from '../../tests/browser/browsers.js';
import { onPath, root, run, stop, succeeds } from './shell.js';

export const PLAYWRIGHT = join(root, 'node_modules/@playwright/test/cli.js');

function browsersNamed(names) {
  try {
    return chooseBrowsers(names);
  } catch (error) {
    stop(error.message);
  }
}

/** Runs Node with `args`, for the browsers in `names`, and says whether it succeeded. */
export function runWithBrowsers(names, args) {
  const browsers = browsersNamed(names);
  const missing = browsers.filter(({ launchOptions }) => !launchOptions.executablePath);
  if (missing.length > 0) {
    run(process.execPath, [PLAYWRIGHT, 'install', ...missing.map(({ browserName }) => browserName)]);
  }

  const env = { ...process.env, LOCKSTEP_BROWSERS: browsers.map(({ name }) => name).join() };
  // Only SwiftShader gives WebGL with no display, even to a headless browser.
  const needsDisplay = process.platform === 'linux' && browsers.some(({ name }) => name !== 'chromium');
  if (!needsDisplay || env.DISPLAY || env.WAYLAND_DISPLAY) return succeeds(process.execPath, args, { env });
  if (!onPath('xvfb-run'))
    stop('These browsers have WebGL only with a display. Install xvfb, or set DISPLAY.');
  return succeeds('xvfb-run', ['--auto-servernum', process.execPath, ...args], { env });
}
