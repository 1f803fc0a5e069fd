// What a run tests on each target.

const KERNEL_SPECS = ['cases', 'golden', 'differential', 'targets'].map((name) => `${name}.spec.js`);

/** `project` holds Playwright's filters. Each target takes `seeds` of its own, as [first, count]. */
const EVERYTHING = {
  project: { testIgnore: 'direct3d.spec.js' },
  seeds: { card: [0, 80], software: [80, 20] },
};

const WITHOUT_WEBGPU = { ...EVERYTHING, project: { ...EVERYTHING.project, grepInvert: /@webgpu/ } };

/** Some targets are there for their shader compilers, which the demos and the API would tell nothing of. */
const PLANS = {
  firefox: { ...EVERYTHING, seeds: { card: [100, 80], software: [180, 20] } },
  'chromium-mesa': WITHOUT_WEBGPU,
  'chromium-d3d11': WITHOUT_WEBGPU,
  'chromium-gles': {
    project: { testMatch: KERNEL_SPECS, grepInvert: /@software|@cpu|@webgpu/ },
    seeds: { card: [200, 10] },
  },
  webkit: {
    project: { testMatch: KERNEL_SPECS, grepInvert: /@software|@webgpu/ },
    seeds: { card: [210, 10] },
  },
  direct3d: {
    project: { testMatch: [...KERNEL_SPECS, 'direct3d.spec.js'], grepInvert: /@software|@cpu|@webgpu/ },
    seeds: { card: [220, 10] },
  },
};

export const planFor = ({ name }) => PLANS[name] ?? EVERYTHING;
