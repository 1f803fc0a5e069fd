// npm run lint [-- names]: runs every linter, or those named.
import { execFile, execFileSync } from 'node:child_process';
import { cpSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { configure, jobs } from './cmake.js';
import { installDependencies, root, stop, succeeds } from './shell.js';

const tracked = (...patterns) =>
  execFileSync('git', ['ls-files', '-co', '--exclude-standard', ...patterns], { cwd: root, encoding: 'utf8' })
    .split('\n')
    .filter((file) => file && existsSync(join(root, file)));

/** Emscripten's own headers without its C++ library, which is too new for the host's clang-tidy. */
function browserHeaders() {
  const { folder, env } = configure('wasm');
  const emscripten = execFileSync('em-config', ['EMSCRIPTEN_ROOT'], { env, encoding: 'utf8' }).trim();
  const headers = join(root, 'build/tidy-include');
  for (const name of ['emscripten', 'emscripten.h', 'GLES2', 'GLES3', 'KHR', 'webgl']) {
    cpSync(join(emscripten, 'system/include', name), join(headers, name), { recursive: true });
  }
  return ['-isystem', headers, '-isystem', join(folder, 'include')];
}

async function clangTidy() {
  const flags = ['-std=c++20', '-Inative', '-Itests/native', '-DJSON_NO_IO', ...browserHeaders()];
  const queue = tracked('*.cpp');
  let ok = true;
  async function work() {
    while (queue.length > 0) {
      const args = ['--quiet', queue.shift(), '--', ...flags];
      await promisify(execFile)('clang-tidy', args, { cwd: root }).catch((error) => {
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
  'clang-format': () => succeeds('clang-format', ['--dry-run', '--Werror', ...tracked('*.cpp', '*.h')]),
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
