// What a run tests on each target.

const KERNEL_SPECS = ['cases', 'golden', 'differential', 'targets'].map((name) => `${name}.spec.js`);

/** The cases that are about the runtime and the API, of which another shader compiler would tell nothing. */
const RUNTIME_CASES =
  / (api-\w+|arguments|device-array-\w+|drop-in|language-errors|one-path|recurrence-api|refusals|repeated-calls|weak-devices)\.js /;

/** What tests the benchmark's peers or a bundler, which are the same in any browser. */
const TOOLS = /bench\.spec|brain\.spec|the benchmark|production build/;

const WEBGL1_CASES = /(cases|differential)\.spec.*@(webgl|unsigned)\b/;
const WEBGPU = /@webgpu/;

/**
 * `never` is what a target cannot run, and `repeats` what another target's run has shown, which only LOCKSTEP_FULL
 * runs again. Each target takes `seeds` of its own, as [first, count].
 */
const EVERYTHING = { never: [], repeats: [], seeds: { card: [0, 60], software: [80, 20] } };

const forItsCompiler = (firstSeed, never, repeats, testMatch = KERNEL_SPECS) => ({
  testMatch,
  never: [/@software/, WEBGPU, ...never],
  repeats: [RUNTIME_CASES, ...repeats],
  seeds: { card: [firstSeed, 10] },
});

// Firefox, `chromium-gles` and WebKit all end in Mesa, so they share out the versions of WebGL.
const PLANS = {
  firefox: {
    never: [],
    repeats: [TOOLS, WEBGL1_CASES, /device-array-model\.js @web/, /@webgpu @software/],
    seeds: { card: [100, 30], software: [180, 10] },
  },
  'chromium-mesa': { ...EVERYTHING, never: [WEBGPU] },
  'chromium-d3d11': { ...EVERYTHING, never: [WEBGPU] },
  'chromium-gles': forItsCompiler(200, [/@cpu/], [/^(?!.*mediump).* @webgl2/]),
  webkit: forItsCompiler(210, [], [/^(?!.*(gather|images)\.js).* @(webgl|unsigned)\b/]),
  direct3d: forItsCompiler(
    220,
    [/@cpu/],
    [/^(?!.*gather\.js).* @unsigned/],
    [...KERNEL_SPECS, 'direct3d.spec.js'],
  ),
};

/** Gives `{ project, seeds }`, where `project` holds Playwright's filters. */
export function planFor({ name }) {
  const { testMatch, never, repeats, seeds } = PLANS[name] ?? EVERYTHING;
  const grepInvert = process.env.LOCKSTEP_FULL ? never : [...never, ...repeats];
  return {
    project: { ...(testMatch ? { testMatch } : { testIgnore: 'direct3d.spec.js' }), grepInvert },
    seeds,
  };
}
