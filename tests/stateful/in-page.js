// For `page.evaluate`, in tests/browser/page.html. It is sent as text, so it uses nothing outside itself.

export async function checkSeedInPage(options) {
  const { checkSeed } = await import('/tests/stateful/check-seed.js');
  globalThis.currentWork = `sequence ${options.seed}`;
  return checkSeed({ GPU, ...options });
}
