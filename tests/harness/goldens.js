// Reads the compiler's golden files, whose format tests/native/compile/golden_test.cpp describes.
import { readFileSync, readdirSync } from 'node:fs';

const folder = new URL('../native/compile/golden/', import.meta.url);

/** Each golden as its name and its sections by title. */
export const goldens = readdirSync(folder).map((name) => {
  const [, ...parts] = readFileSync(new URL(name, folder), 'utf8').split(/^--- (.*)\n/m);
  const sections = {};
  for (let i = 0; i < parts.length; i += 2) sections[parts[i]] = parts[i + 1];
  return { name, sections };
});
