/** Resolves to what `action` gave to `console.warn`. */
export async function warningsOf(action) {
  const [{ warn }, said] = [console, []];
  console.warn = (text) => said.push(text);
  try {
    await action();
  } finally {
    console.warn = warn;
  }
  return said;
}
