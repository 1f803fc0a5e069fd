// Runs every example in the README and the manual, and follows their links.
import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { root } from '../../web/scripts/shell.js';
import { documents, examplesIn } from '../docs/examples.js';
import { runExample } from '../docs/run-example.js';
import { expect, test } from './fixtures.js';

const HOSTS = {
  node: async (source) => runExample(source, await import('lockstep-gpu')),

  browser: (source, page) =>
    page.evaluate(async (source) => {
      const { runExample } = await import('/tests/docs/run-example.js');
      await runExample(source, await import('/web/dist/lockstep.mjs'));
    }, source),

  async page(html, page) {
    const errors = await page.evaluate(async (html) => {
      window.claims = await import('/tests/harness/expect.js');
      window.errors = [];
      const preamble =
        '<script>claims = parent.claims; onerror = (text) => parent.errors.push(text)</script>';
      const frame = Object.assign(document.createElement('iframe'), { srcdoc: preamble + html });
      await new Promise((resolve) => (document.body.appendChild(frame).onload = resolve));
      return window.errors;
    }, html);
    expect(errors).toEqual([]);
  },
};

for (const { file, markdown } of documents()) {
  for (const { line, host, source } of examplesIn(markdown)) {
    const tag = file.endsWith('webgpu.md') || source.includes("webgpu'") ? ['@webgpu'] : [];
    test(`the example at ${file}:${line}`, { tag }, ({ lockstep }) => HOSTS[host](source, lockstep));
  }
}

test('every relative link leads to a file', () => {
  const broken = documents().flatMap(({ file, markdown }) =>
    [...markdown.replace(/```[^]*?```|`.*?`/g, '').matchAll(/\]\((?!\w+:)([^)#]+)/g)]
      .filter(([, target]) => !existsSync(join(root, dirname(file), target)))
      .map(([, target]) => `${file}: ${target}`),
  );
  expect(broken).toEqual([]);
});
