// What the shim imports as 'exported-drivers': the drivers that `kernel.toString()` writes out, as text. The
// source of a function would not do, as it depends on whichever minifier or transpiler the library goes through.
import { build } from 'esbuild';
import { root } from './shell.js';

async function textOf(name, target) {
  const { outputFiles } = await build({
    absWorkingDir: root,
    entryPoints: [`web/src/standalone/driver/${name}.ts`],
    bundle: true,
    minify: true,
    format: 'iife',
    globalName: 'driver',
    target,
    write: false,
  });
  return outputFiles[0].text.trim();
}

/** An esbuild plugin. `target` lists the engines that must run the drivers. */
export async function exportedDrivers(target) {
  const entries = ['cpu', 'gl', 'webgpu'].map(async (name) => [name, await textOf(name, target)]);
  const contents = JSON.stringify(Object.fromEntries(await Promise.all(entries)));
  return {
    name: 'exported-drivers',
    setup({ onResolve, onLoad }) {
      onResolve({ filter: /^exported-drivers$/ }, ({ path }) => ({ path, namespace: 'drivers' }));
      onLoad({ filter: /./, namespace: 'drivers' }, () => ({ contents, loader: 'json' }));
    },
  };
}
