// For `page.evaluate`, in tests/browser/page.html. It is sent as text, so it uses nothing outside itself.

export async function checkSeedInPage(options) {
  const { checkSeed } = await import('/tests/stateful/check-seed.js');
  const { abandonedPromises } = await import('/tests/stateful/promises.js');
  globalThis.currentWork = `sequence ${options.seed}`;
  let stray;
  globalThis.onunhandledrejection = ({ promise, reason }) => {
    if (!abandonedPromises.has(promise))
      stray ??= `seed ${options.seed}: a rejection that no caller could handle: ${reason}`;
  };
  const { operations, failure } = await checkSeed({ GPU, ...options });
  // A rejection is reported in a task of its own.
  await new Promise((resolve) => setTimeout(resolve));
  return { operations, failure: failure ?? stray };
}
