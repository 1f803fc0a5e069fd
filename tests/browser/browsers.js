// The browsers that the tests and the benchmark can drive, as Playwright options.
import { onPath } from '../../web/scripts/shell.js';

// Looked for on each use, since a run may install them after it has loaded this.
const chromiumPath = () => process.env.LOCKSTEP_CHROMIUM ?? onPath('chromium', 'google-chrome');
const firefoxPath = () => process.env.LOCKSTEP_FIREFOX ?? onPath('firefox-esr', 'firefox');

const chromium = (...args) => ({
  browserName: 'chromium',
  get launchOptions() {
    const executablePath = chromiumPath();
    // Without a path, this channel is Playwright's own download of the full browser.
    return {
      ...(executablePath ? { executablePath } : { channel: 'chromium' }),
      args: ['--disable-quic', ...args],
    };
  },
});

const ANY_GPU = ['--enable-gpu', '--ignore-gpu-blocklist'];

// Unless Chromium composites with Vulkan too, drawing on a WebGPU canvas loses the device.
const SOFTWARE_WEBGPU = [
  '--enable-unsafe-webgpu',
  '--enable-features=Vulkan',
  '--use-vulkan=swiftshader',
  '--use-webgpu-adapter=swiftshader',
];

const FIREFOX_PREFERENCES = {
  'webgl.force-enabled': true,
  'dom.webgpu.enabled': true,
  'gfx.webgpu.ignore-blocklist': true,
  'dom.max_script_run_time': 0,
};

export const BROWSERS = {
  chromium: chromium('--use-angle=swiftshader', '--enable-unsafe-swiftshader', ...SOFTWARE_WEBGPU),
  'chromium-gpu': chromium(...ANY_GPU, '--enable-unsafe-webgpu'),
  'chromium-mesa': chromium('--use-angle=gl', ...ANY_GPU),
  // Mesa's OpenGL ES really computes `mediump` in 16 bits, as a phone does.
  'chromium-gles': chromium('--use-angle=gles', ...ANY_GPU),
  'chromium-d3d11': chromium('--use-angle=d3d11', ...ANY_GPU),
  firefox: {
    browserName: 'firefox',
    get launchOptions() {
      const executablePath = firefoxPath();
      // A stock Firefox speaks WebDriver BiDi, which this channel selects.
      return {
        ...(executablePath && { executablePath, channel: 'moz-firefox' }),
        firefoxUserPrefs: FIREFOX_PREFERENCES,
      };
    },
  },
};

export const DEFAULT_BROWSERS = 'chromium,firefox';

/** The entries of `table` that the comma-separated `names` ask for, each with its `name`. */
export function choose(table, names) {
  return names.split(',').map((name) => {
    if (Object.hasOwn(table, name)) return { name, ...table[name] };
    throw new Error(`Unknown browser '${name}'. Choose from: ${Object.keys(table).join(', ')}.`);
  });
}

/** Returns `{ name, browserName, launchOptions }` for each. */
export const chooseBrowsers = (names = DEFAULT_BROWSERS) => choose(BROWSERS, names);
