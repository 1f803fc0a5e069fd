/** The ways to run a kernel. Every case runs on each, unless it lists its own `variants`. */
export const VARIANTS = {
  webgpu: { mode: 'webgpu', settings: {} },
  webgl2: { mode: 'webgl2', settings: {} },
  webgl: { mode: 'webgl', settings: {} },
  unsigned: { mode: 'webgl', settings: { precision: 'unsigned' } },
  cpu: { mode: 'cpu', settings: {} },
};

export const runsOn = (testCase, variant) => testCase.variants?.includes(variant) ?? true;
