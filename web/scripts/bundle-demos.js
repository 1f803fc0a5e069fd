// A page opened from file:// may not load modules, so each demo's main.js becomes one classic script.
import { build } from 'esbuild';
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { root } from './shell.js';

export async function bundleDemos() {
  const folder = join(root, 'demos');
  const demos = readdirSync(folder).filter((name) => existsSync(join(folder, name, 'main.js')));
  await build({
    absWorkingDir: folder,
    entryPoints: Object.fromEntries(demos.map((name) => [name, `${name}/main.js`])),
    outdir: 'dist',
    bundle: true,
    logLevel: 'warning',
  });
}
