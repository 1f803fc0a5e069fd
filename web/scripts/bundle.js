// Joins the shim and the compiled core into the files of web/dist.
import { build } from 'esbuild';
import { join } from 'node:path';
import { root } from './shell.js';

export async function bundle(coreFolder, { dev }) {
  const outputs = [
    { entry: 'global.ts', file: 'lockstep.js', format: 'iife' },
    { entry: 'global.ts', file: 'lockstep.min.js', format: 'iife', minify: !dev },
    { entry: 'index.ts', file: 'lockstep.mjs', format: 'esm' },
    { entry: 'index.ts', file: 'lockstep.cjs', format: 'cjs' },
  ];
  await Promise.all(
    outputs.map(({ entry, file, ...options }) =>
      build({
        absWorkingDir: root,
        entryPoints: [`web/src/${entry}`],
        outfile: `web/dist/${file}`,
        alias: { 'lockstep-native': join(coreFolder, 'lockstep-native.cjs') },
        external: ['gl', 'node:*'],
        bundle: true,
        target: 'es2022',
        sourcemap: true,
        logLevel: 'warning',
        ...options,
      }),
    ),
  );
}
