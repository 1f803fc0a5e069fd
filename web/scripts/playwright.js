// Starts programs that drive browsers, with the browsers and the display that they need.
import { join } from 'node:path';
import { clearFxcReport, printFxcSummary } from '../../tests/direct3d/fxc-report.js';
import { chooseTargets } from '../../tests/targets/targets.js';
import { onPath, root, run, stop, succeeds } from './shell.js';
import { providePackages } from './system-packages.js';

export const PLAYWRIGHT = join(root, 'node_modules/@playwright/test/cli.js');

const CODES = ['card', 'software'];

/** The targets in `names`, with whatever they need installed. */
function prepareTargets(names) {
  try {
    providePackages(chooseTargets(names).map(({ name }) => name));
    const targets = chooseTargets(names);
    for (const { prepare, browserName, launchOptions } of targets) {
      if (prepare) prepare();
      else if (!launchOptions.executablePath) run(process.execPath, [PLAYWRIGHT, 'install', browserName]);
    }
    return targets;
  } catch (error) {
    stop(error.message);
  }
}

function runWithDisplay(args, env) {
  if (process.platform !== 'linux' || env.DISPLAY || env.WAYLAND_DISPLAY)
    return succeeds(process.execPath, args, { env });
  if (!onPath('xvfb-run'))
    stop('These browsers have WebGL only with a display. Install xvfb, or set DISPLAY.');
  return succeeds('xvfb-run', ['--auto-servernum', process.execPath, ...args], { env });
}

/** Runs Node with `args`, for the targets in `names`, and says whether it succeeded. Tests heed `code`. */
export function runWithBrowsers(names, args, code = 'card') {
  if (!CODES.includes(code)) stop(`--code must be one of: ${CODES.join(', ')}.`);
  const chosen = prepareTargets(names).map(({ name }) => name);
  const env = { ...process.env, LOCKSTEP_BROWSERS: chosen.join(), LOCKSTEP_CODE: code };
  const usesFxc = chosen.includes('direct3d');

  if (usesFxc) clearFxcReport();
  // Only SwiftShader gives WebGL with no display, even to a headless browser.
  const needsDisplay = chosen.some((name) => name !== 'chromium');
  const ok = needsDisplay ? runWithDisplay(args, env) : succeeds(process.execPath, args, { env });
  if (usesFxc) printFxcSummary();
  return ok;
}
