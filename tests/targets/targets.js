// Everything that the tests can run on: Playwright's browsers, and those that it cannot drive.
import { BROWSERS, DEFAULT_BROWSERS, choose } from '../browser/browsers.js';
import { installDirect3D } from '../direct3d/install.js';
import { Direct3DTab } from '../direct3d/tab.js';
import { remoteBrowser } from './remote-page.js';
import { openWebKitTab, requireWebKit } from './webkit.js';

/** `prepare` installs what it can, or throws to say what is missing. `lacks` answers a case's `needs`. */
const TARGETS = {
  ...BROWSERS,
  // WebKitGTK now and then never finishes a case that plays a video.
  webkit: { prepare: requireWebKit, openTab: openWebKitTab, lacks: ['video'] },
  direct3d: { prepare: installDirect3D, openTab: () => new Direct3DTab(), lacks: ['dom'] },
};

/** `names` is a comma-separated list. */
export const chooseTargets = (names = DEFAULT_BROWSERS) => choose(TARGETS, names);

/** Resolves to Playwright's `Browser`, or to as much of one as remote-page.js has. */
export function launch({ openTab, browserName, launchOptions }, playwright) {
  return openTab ? remoteBrowser(openTab) : playwright[browserName].launch(launchOptions);
}
