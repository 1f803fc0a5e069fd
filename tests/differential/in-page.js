// For `page.evaluate`, in tests/browser/page.html. Each is sent as text, so it uses nothing outside itself.

export async function hasWebGPUInPage() {
  return Boolean(await globalThis.navigator?.gpu?.requestAdapter());
}

/** `compareSeed` on each of `modes`. */
export async function compareSeedInPage({ seed, modes, family }) {
  const { compareSeed, gpuBackends } = await import('/tests/differential/compare.js');
  globalThis.currentWork = `seed ${seed}`;
  globalThis.instances ??= {};
  if (family === 'doubles') {
    const { compareDoubles } = await import('/tests/differential/doubles.js');
    return compareDoubles(seed, (globalThis.instances.cpu ??= new GPU({ mode: 'cpu' })));
  }
  return compareSeed(
    seed,
    modes.flatMap((mode) => gpuBackends((globalThis.instances[mode] ??= new GPU({ mode })))),
    family,
  );
}
