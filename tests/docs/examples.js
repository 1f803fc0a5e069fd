// Finds the examples in the documentation. web/docs/testing.md gives the conventions.
import { existsSync, readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { root } from '../../web/scripts/shell.js';
import { instrument } from './instrument.js';

const FENCE = /^ *```(js|javascript|html)\b(.*)\n([^]*?)^ *```/gm;
const INLINE_SCRIPT = /(?<=<script>)[^]+?(?=<\/script>)/g;

const pageSource = (html) =>
  html
    .replace(/src="[^"]*lockstep(\.min)?\.js"/, 'src="/web/dist/lockstep.min.js"')
    .replace(INLINE_SCRIPT, instrument);

/** Returns `{ line, host, source }` for each example. `host` is 'browser', 'node' or 'page'. */
export function examplesIn(markdown) {
  const examples = [];
  for (const { 1: language, 2: flags, 3: text, index } of markdown.matchAll(FENCE)) {
    const line = markdown.slice(0, index).split('\n').length;
    if (language === 'html') examples.push({ line, host: 'page', parts: [pageSource(text)] });
    else if (flags.includes('continued')) examples.at(-1).parts.push(instrument(text));
    else
      examples.push({ line, host: flags.includes('node') ? 'node' : 'browser', parts: [instrument(text)] });
  }
  // Each part is a block inside the one before it, so it sees those names and may declare them again.
  return examples.map(({ parts, ...example }) => ({
    ...example,
    source: parts.reduceRight((inner, outer) => `${outer};{\n${inner}}`),
  }));
}

export function documents() {
  const manual = readdirSync(join(root, 'web/docs')).filter((name) => name.endsWith('.md'));
  return ['README.md', ...manual.map((name) => `web/docs/${name}`)]
    .filter((file) => existsSync(join(root, file)))
    .map((file) => ({ file, markdown: readFileSync(join(root, file), 'utf8').replaceAll('\r\n', '\n') }));
}
