// Joins the shim and the compiled core into the files of web/dist.
import { build } from 'esbuild';
import { join } from 'node:path';
import { root } from './shell.js';

const OUTPUTS = [
  { entry: 'global.ts', file: 'lockstep.js', format: 'iife' },
  { entry: 'global.ts', file: 'lockstep.min.js', format: 'iife', minify: true },
  { entry: 'index.ts', file: 'lockstep.mjs', format: 'esm' },
  { entry: 'index.ts', file: 'lockstep.cjs', format: 'cjs' },
];

export async function bundle(coreFolder) {
  await Promise.all(
    OUTPUTS.map(({ entry, file, ...options }) =>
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
