// The manual as pages beside the demos, since a browser shows Markdown as plain text.
import { Marked } from 'marked';
import { gfmHeadingId } from 'marked-gfm-heading-id';
import { mkdirSync, readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { posix } from 'node:path';
import { root } from './shell.js';

const FOLDER = 'demos/dist/manual';
const { dirname, join, relative } = posix;
const pageOf = (file) => join(FOLDER, file.replace(/\.md(?=#|$)/, '.html'));

function render(file) {
  const linkTo = (path) => relative(dirname(pageOf(file)), path);
  function walkTokens(token) {
    if (!token.href || /^(#|\w+:)/.test(token.href)) return;
    const target = join(dirname(file), token.href);
    token.href = linkTo(/\.md(#|$)/.test(target) ? pageOf(target) : target);
  }
  const body = new Marked(gfmHeadingId(), { walkTokens }).parse(readFileSync(join(root, file), 'utf8'));
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${/<h1.*?>(.*?)<\/h1>/.exec(body)[1].replace(/<.*?>/g, '')}</title>
<link rel="icon" href="data:,">
<link rel="stylesheet" href="${linkTo('demos/style.css')}">
<header><a href="${linkTo('demos/index.html')}">Lockstep</a></header>
<main class="manual">${body}</main>
</html>
`;
}

export function bundleManual() {
  const docs = readdirSync(join(root, 'web/docs')).filter((name) => name.endsWith('.md'));
  for (const file of ['README.md', 'native/README.md', ...docs.map((name) => `web/docs/${name}`)]) {
    const page = join(root, pageOf(file));
    mkdirSync(dirname(page), { recursive: true });
    writeFileSync(page, render(file));
  }
}
