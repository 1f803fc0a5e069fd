// npm run fuzz:native -- target [seconds]: runs one libFuzzer target. What it finds stays under build/fuzz.
import { mkdirSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { compile } from './cmake.js';
import { root, run, stop } from './shell.js';

const corpora = join(root, 'tests/native/fuzz/corpus');
const [target, seconds = '60'] = process.argv.slice(2);
if (!readdirSync(corpora).includes(target)) stop(`Name a target: ${readdirSync(corpora).join(', ')}.`);

const { folder } = compile('fuzz', [`${target}_fuzzer`]);
const found = join(folder, 'corpus', target);
mkdirSync(found, { recursive: true });
run(join(folder, 'tests/native', `${target}_fuzzer`), [
  `-max_total_time=${seconds}`,
  '-max_len=2000',
  '-timeout=120',
  `-artifact_prefix=${folder}/${target}-`,
  found,
  join(corpora, target),
]);
