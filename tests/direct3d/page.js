// The process that stands for a page. It runs the scripts of the HTML file that it is given, and then answers
// each expression that tab.js sends with its value.
import { readFileSync } from 'node:fs';
import { register } from 'node:module';
import { join } from 'node:path';
import { runInThisContext } from 'node:vm';
import { root } from '../../web/scripts/shell.js';
import { destroyContexts } from './egl.js';
import { WINDOW } from './window.js';

register('./site-hooks.js', import.meta.url);
Object.assign(globalThis, WINDOW);

const html = readFileSync(join(root, process.argv[2]), 'utf8');
for (const [, path] of html.matchAll(/<script src="(.*?)">/g)) {
  const filename = join(root, path);
  runInThisContext(readFileSync(filename, 'utf8'), { filename });
}

process.on('message', async (expression) => process.send(await new Function(`return ${expression}`)()));

// A browser logs these, and goes on.
process.on('unhandledRejection', console.error);

process.on('disconnect', () => {
  destroyContexts();
  process.exit();
});
