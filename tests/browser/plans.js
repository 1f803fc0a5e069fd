// What a run tests on each target.

const KERNEL_SPECS = ['cases', 'golden', 'differential', 'targets'].map((name) => `${name}.spec.js`);

const casesIn = (files, tags = '') => new RegExp(` (${files.split(/\s+/).join('|')})\\.js ${tags}`);

/** The cases that are about the runtime and the API, of which another shader compiler would tell nothing. */
const RUNTIME_FILES = `api-\\w+ arguments device-array-\\w+ drop-in fusion language-errors one-path recurrence-api
  refusals repeated-calls weak-devices whole-digits`;
const RUNTIME_CASES = casesIn(RUNTIME_FILES);

/** What tests the benchmark's peers, a bundler or the manual, which are the same in any browser. */
const TOOLS =
  /bench\.spec|brain\.spec|the benchmark|production build|docs\.spec(?!.*(tutorial|recipes|README))/;

const WEBGL1 = /@(webgl|unsigned)\b/;
const WEBGPU = /@webgpu/;

/**
 * `never` is what a target cannot run, and `repeats` what another variant or target has shown, which only
 * LOCKSTEP_FULL runs again. Each target takes `seeds` of its own, as [first, count].
 */
const EVERYTHING = { never: [], repeats: [], seeds: { card: [0, 60], software: [80, 20] } };

const forItsCompiler = (firstSeed, never, repeats, testMatch = KERNEL_SPECS) => ({
  testMatch,
  never: [/@software/, WEBGPU, ...never],
  repeats: [RUNTIME_CASES, casesIn('device-arrays kernel-reduce ragged rough-driver'), ...repeats],
  seeds: { card: [firstSeed, 10] },
});

// Firefox, `chromium-gles` and WebKit all end in Mesa, so they share out the versions of WebGL.
const PLANS = {
  chromium: {
    never: [],
    repeats: [
      // It differs from `webgl` only in how values come and go.
      /cases\.spec\.js (?!(arguments|gather|images|api-textures|special-values|language-numbers|recurrences)\.js).* @unsigned/,
      /(bench|brain)\.spec.*@webgl\b/,
      /(GPU|TensorFlow|jax).js does each.*@webgl2/,
      /draws its chart/,
    ],
    seeds: { card: [0, 32], software: [80, 10] },
  },
  firefox: {
    never: [],
    repeats: [
      TOOLS,
      RUNTIME_CASES,
      /(cases|differential|stateful)\.spec.*@(webgl|unsigned)\b/,
      /(stateful\.spec|parasail).*@webgl2|@webgpu @software|reclaimed|nothing behind/,
      /reaction-diffusion\.spec(?!.*(no readback|lost context))|playground\.spec(?!.*(computes|keeps|endless))|WebGPU too/,
      casesIn('language-arrays', '@webgpu'),
    ],
    seeds: { card: [100, 16], software: [180, 10] },
  },
  'chromium-mesa': { ...EVERYTHING, never: [WEBGPU] },
  'chromium-d3d11': { ...EVERYTHING, never: [WEBGPU] },
  'chromium-gles': forItsCompiler(
    200,
    [/@cpu/],
    [/^(?!.*(mediump|gather|special-values)\.js).* @(webgl2|unsigned)/],
  ),
  webkit: forItsCompiler(
    210,
    [],
    [
      new RegExp(`^(?!.*(gather|images)\\.js).* ${WEBGL1.source}`),
      casesIn('language-arrays tuning'),
      casesIn('language-\\w+ recurrence\\S+', '@cpu'),
    ],
  ),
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
