// Joins the shim and the compiled core into the files of web/dist.
import { build } from 'esbuild';
import { readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { minify } from 'terser';
import { embeddedScripts } from './embedded-scripts.js';
import { pack } from './packing/pack.js';
import { root } from './shell.js';

const { name, version } = JSON.parse(readFileSync(join(root, 'package.json')));

// The oldest that web/docs/limits.md names. Safari 15.4 lacks a part of ES2022.
const ENGINES = ['es2022', 'chrome115', 'firefox100', 'safari15.4', 'node20'];

/** Terser takes 4 kB more off what esbuild has minified. */
async function minifyFurther(file) {
  const [script, content] = [file, `${file}.map`].map((path) => readFileSync(path, 'utf8'));
  const { code, map } = await minify(script, {
    ecma: 2020,
    compress: { passes: 2 },
    format: { ascii_only: true },
    sourceMap: { content, includeSources: true, url: `${basename(file)}.map` },
  });
  writeFileSync(file, code);
  writeFileSync(`${file}.map`, map);
}

export async function bundle(coreFolder, { dev }) {
  const wasm = pack(readFileSync(join(coreFolder, 'lockstep-native.wasm')), { rounds: dev ? 1 : 6 });
  const shared = {
    absWorkingDir: root,
    bundle: true,
    target: ENGINES,
    plugins: [await embeddedScripts(ENGINES)],
    sourcemap: true,
    logLevel: 'warning',
    external: ['gl', 'node:*'],
    alias: {
      'lockstep-native': './web/scripts/embedded-core.js',
      'emscripten-glue': join(coreFolder, 'lockstep-native.cjs'),
    },
    // As definitions, and not a module, they stay out of the source maps.
    define: {
      WASM_TEXT: JSON.stringify(wasm.text),
      WASM_GAPS: JSON.stringify(wasm.odds.gaps),
      WASM_WEIGHTS: JSON.stringify(wasm.odds.weights),
      WASM_LENGTH: String(wasm.length),
      WASM_DATA_START: String(wasm.dataStart),
    },
    banner: {
      js: `/*! ${name} ${version}, MIT licence. See THIRD-PARTY-NOTICES.txt for what it bundles. */`,
    },
  };
  const output = (entry, file, options) =>
    build({
      ...shared,
      entryPoints: [`web/src/${entry}`],
      outfile: `web/dist/${file}`,
      // In Node the optional packages are looked for from here.
      define: { ...shared.define, ...(options.format !== 'esm' && { 'import.meta.url': '__filename' }) },
      ...options,
    });

  await Promise.all([
    output('global.ts', 'lockstep.js', { format: 'iife' }),
    output('global.ts', 'lockstep.min.js', { format: 'iife', minify: !dev }),
    output('index.ts', 'lockstep.mjs', { format: 'esm' }),
    output('index.ts', 'lockstep.cjs', { format: 'cjs' }),
  ]);
  if (!dev) await minifyFurther(join(root, 'web/dist/lockstep.min.js'));
}
