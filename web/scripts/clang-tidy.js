// Runs clang-tidy on every C and C++ file. Nearly all of its time would go on the standard headers, so they are
// precompiled, and version 22 is used: it is the first that leaves them unchecked.
import { execFile, execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { MINGW } from '../../tests/direct3d/install.js';
import { configure, jobs } from './cmake.js';
import { onPath, root, run, tracked } from './shell.js';
import { withClangTidy } from './toolchain.js';

const LIBRARY_INCLUDE = /^#include <(\w+|g(test|mock)\/.*)>/gm;

/** Precompiles the library headers that `files` include, and returns `flags` with the result added. */
function withHeaders(header, files, flags, env) {
  const includes = files.flatMap(
    (file) => readFileSync(join(root, file), 'utf8').match(LIBRARY_INCLUDE) ?? [],
  );
  writeFileSync(header, [...new Set(includes)].join('\n'));
  run('clang-22', ['-x', 'c++-header', ...flags, header, '-o', `${header}.pch`], { env });
  return [...flags, '-include-pch', `${header}.pch`];
}

/** native/ is read as Emscripten compiles it, the C of tests/direct3d as MinGW does, and the rest as the host does. */
function compilerFlags(env) {
  const { folder, env: emscripten } = configure('wasm');
  const sysroot = `${execFileSync('em-config', ['CACHE'], { env: emscripten, encoding: 'utf8' }).trim()}/sysroot`;
  const common = ['-std=c++20', '-Inative', '-DJSON_NO_IO', '-isystem', join(folder, 'include')];
  const wasm = [
    '--target=wasm32-unknown-emscripten',
    `--sysroot=${sysroot}`,
    `-isystem${sysroot}/include/compat`,
  ];
  const flagsOf = (part, flags) =>
    withHeaders(
      join(folder, `${part}.h`),
      tracked(`${part}/*.cpp`, `${part}/*.h`),
      [...common, ...flags],
      env,
    );
  const [native, tests] = [flagsOf('native', wasm), flagsOf('tests', ['-Itests/native'])];
  return (file) => {
    if (file.endsWith('.c')) return ['--target=x86_64-w64-mingw32'];
    return file.startsWith('native/') ? native : tests;
  };
}

/** Resolves to whether it found nothing. */
export async function clangTidy() {
  const env = withClangTidy(process.env);
  const flagsFor = compilerFlags(env);
  const queue = tracked('*.cpp');
  if (onPath(MINGW)) queue.push(...tracked('*.c'));
  else console.log(`Leaving out tests/direct3d, whose headers come with ${MINGW}`);
  let ok = true;
  async function work() {
    while (queue.length > 0) {
      const file = queue.shift();
      const args = ['--quiet', file, '--', ...flagsFor(file)];
      await promisify(execFile)('clang-tidy-22', args, { cwd: root, env }).catch((error) => {
        console.error(error.stdout || error.message);
        ok = false;
      });
    }
  }
  await Promise.all(Array.from({ length: Number(jobs) }, work));
  return ok;
}
