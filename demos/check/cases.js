// Loads tests/cases from the text that the build embeds. Blob URLs are modules even on a file:// page.
/* global CASE_SOURCES */
const sources = JSON.parse(CASE_SOURCES);
const urls = new Map();

function urlOf(path) {
  if (!urls.has(path)) {
    const resolve = (specifier) => urlOf(new URL(specifier, `file://${path}`).pathname);
    const source = sources[path].replace(/(?<=\bfrom ')\.[^']+/g, resolve);
    urls.set(path, URL.createObjectURL(new Blob([source], { type: 'text/javascript' })));
  }
  return urls.get(path);
}

/** Returns `{ name, cases }` for each file. */
export function loadTopics() {
  const files = Object.keys(sources).flatMap((path) => path.match(/(?<=^\/cases\/)[^/]+(?=\.js$)/) ?? []);
  return Promise.all(
    files.map(async (name) => ({ name, cases: (await import(urlOf(`/cases/${name}.js`))).default })),
  );
}
