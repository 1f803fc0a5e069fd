// npm run lint [-- names]: runs every linter, or those named.
import { execFile, execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { MINGW } from '../../tests/direct3d/install.js';
import { configure, jobs } from './cmake.js';
import { installDependencies, onPath, root, stop, succeeds } from './shell.js';

const tracked = (...patterns) =>
  execFileSync('git', ['ls-files', '-co', '--exclude-standard', ...patterns], { cwd: root, encoding: 'utf8' })
    .split('\n')
    .filter((file) => file && existsSync(join(root, file)));

/** native/ is read as Emscripten compiles it, the C of tests/direct3d as MinGW does, and the rest as the host does. */
function compilerFlags() {
  const { folder, env } = configure('wasm');
  const cache = execFileSync('em-config', ['CACHE'], { env, encoding: 'utf8' }).trim();
  const common = ['-std=c++20', '-Inative', '-DJSON_NO_IO', '-isystem', join(folder, 'include')];
  const wasm = [
    '--target=wasm32-unknown-emscripten',
    `--sysroot=${cache}/sysroot`,
    '-isystem',
    `${cache}/sysroot/include/compat`,
  ];
  return (file) => {
    if (file.endsWith('.c')) return ['--target=x86_64-w64-mingw32'];
    return [...common, ...(file.startsWith('native/') ? wasm : ['-Itests/native'])];
  };
}

async function clangTidy() {
  // Emscripten's C++ library needs version 19. Debian 12's plain clang-tidy is 14.
  const tidy = onPath('clang-tidy-19') ?? 'clang-tidy';
  const flagsFor = compilerFlags();
  const queue = tracked('*.cpp');
  if (onPath(MINGW)) queue.push(...tracked('*.c'));
  else console.log(`Leaving out tests/direct3d, whose headers come with ${MINGW}`);
  let ok = true;
  async function work() {
    while (queue.length > 0) {
      const file = queue.shift();
      const args = ['--quiet', file, '--', ...flagsFor(file)];
      await promisify(execFile)(tidy, args, { cwd: root }).catch((error) => {
        console.error(error.stdout || error.message);
        ok = false;
      });
    }
  }
  await Promise.all(Array.from({ length: Number(jobs) }, work));
  return ok;
}

const LINTERS = {
  eslint: () => succeeds('npx', ['eslint', '--config', '.eslint.config.js', '--max-warnings', '0']),
  prettier: () => succeeds('npx', ['prettier', '--check', '.']),
  tsc: () => succeeds('npx', ['tsc', '--project', 'web']),
  'clang-format': () =>
    succeeds('clang-format', ['--dry-run', '--Werror', ...tracked('*.c', '*.cpp', '*.h')]),
  'clang-tidy': clangTidy,
};

installDependencies();
const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(LINTERS);
const failed = [];
for (const name of names) {
  if (!Object.hasOwn(LINTERS, name))
    stop(`Unknown linter '${name}'. Choose from: ${Object.keys(LINTERS).join(', ')}.`);
  console.log(`Running ${name}`);
  if (!(await LINTERS[name]())) failed.push(name);
}
if (failed.length > 0) stop(`Failed: ${failed.join(', ')}`);
