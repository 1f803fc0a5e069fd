// What the shim imports as 'embedded-scripts': the drivers that `kernel.toString()` writes out, and what a worker
// runs, as text. The source of a function would not do, as it depends on whichever minifier or transpiler the
// library goes through.
import { build } from 'esbuild';
import { root } from './shell.js';

/** The entry of each, and the variable that it declares. */
const SCRIPTS = {
  cpu: ['standalone/driver/cpu.ts', 'driver'],
  gl: ['standalone/driver/gl.ts', 'driver'],
  webgpu: ['standalone/driver/webgpu.ts', 'driver'],
  worker: ['engine/threads/worker.ts', 'script'],
};

async function textOf([entry, globalName], target) {
  const { outputFiles } = await build({
    absWorkingDir: root,
    entryPoints: [`web/src/${entry}`],
    bundle: true,
    minify: true,
    format: 'iife',
    globalName,
    target,
    write: false,
  });
  return outputFiles[0].text.trim();
}

/** An esbuild plugin. `target` lists the engines that must run the scripts. */
export async function embeddedScripts(target) {
  const entries = Object.entries(SCRIPTS).map(async ([name, script]) => [name, await textOf(script, target)]);
  const contents = JSON.stringify(Object.fromEntries(await Promise.all(entries)));
  return {
    name: 'embedded-scripts',
    setup({ onResolve, onLoad }) {
      onResolve({ filter: /^embedded-scripts$/ }, ({ path }) => ({ path, namespace: 'scripts' }));
      onLoad({ filter: /./, namespace: 'scripts' }, () => ({ contents, loader: 'json' }));
    },
  };
}
