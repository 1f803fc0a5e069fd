// A page opened from file:// may not load modules, so each demo's main.js becomes one classic script.
import { build } from 'esbuild';
import { existsSync, readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { bundleManual } from './bundle-manual.js';
import { root } from './shell.js';

/** The regression cases as text, by path. Bundling them as code would rewrite the kernels under test. */
function caseSources() {
  const files = ['cases', 'harness'].flatMap((folder) =>
    readdirSync(join(root, 'tests', folder), { recursive: true })
      .filter((file) => file.endsWith('.js'))
      .map((file) => `/${folder}/${file.replaceAll('\\', '/')}`),
  );
  return Object.fromEntries(files.map((file) => [file, readFileSync(join(root, 'tests', file), 'utf8')]));
}

/** The library, and then the playground's worker. */
async function playgroundWorker() {
  const entryPoints = [join(root, 'demos/playground/worker.js')];
  const { outputFiles } = await build({ entryPoints, bundle: true, write: false });
  const library = readFileSync(join(root, 'web/dist/lockstep.min.js'), 'utf8');
  return `${library.replace(/^\/\/# sourceMappingURL.*/m, '')}\n${outputFiles[0].text}`;
}

export async function bundleDemos() {
  const folder = join(root, 'demos');
  const demos = readdirSync(folder).filter((name) => existsSync(join(folder, name, 'main.js')));
  await build({
    absWorkingDir: folder,
    entryPoints: {
      ...Object.fromEntries(demos.map((name) => [name, `${name}/main.js`])),
      peers: '../tests/bench/peers.js',
    },
    outdir: 'dist',
    bundle: true,
    define: {
      CASE_SOURCES: JSON.stringify(JSON.stringify(caseSources())),
      PLAYGROUND_WORKER: JSON.stringify(await playgroundWorker()),
      LOCKSTEP_VERSION: JSON.stringify(JSON.parse(readFileSync(join(root, 'package.json'))).version),
    },
    loader: { '.wasm': 'dataurl' },
    logLevel: 'warning',
  });
  bundleManual();
}
