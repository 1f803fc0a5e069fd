// Shows a report, and puts it in the manual.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { format, resolveConfig } from 'prettier';
import { root } from '../../web/scripts/shell.js';

const MANUAL = join(root, 'web/docs');
const SECTION = /(?<=<!-- bench -->)[^]*(?=<!-- \/bench -->)/;

const tidy = async (markdown) => format(markdown, { ...(await resolveConfig(MANUAL)), parser: 'markdown' });

export const print = async (markdown) => console.log(`\n${await tidy(markdown)}`);

/** Replaces the results in the manual's `page`, and saves `charts`, which holds SVG by file name. */
export async function publish(page, markdown, charts = {}) {
  const path = join(MANUAL, page);
  writeFileSync(path, await tidy(readFileSync(path, 'utf8').replace(SECTION, () => `\n\n${markdown}\n\n`)));
  for (const [file, svg] of Object.entries(charts)) writeFileSync(join(MANUAL, 'images', file), svg);
}
