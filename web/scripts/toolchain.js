// Finds the compilers and headers. What is missing comes from conda-forge, into a per-user cache.
import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, join } from 'node:path';
import { onPath, run, stop } from './shell.js';

export const cache = join(process.env.XDG_CACHE_HOME ?? join(homedir(), '.cache'), 'lockstep');

/** Returns a conda prefix that holds `packages`. `proof` is a file that they install. */
function provide(name, packages, proof, byHand) {
  const prefix = join(cache, name);
  if (existsSync(join(prefix, proof))) return prefix;
  const conda = onPath('micromamba', 'mamba', 'conda');
  if (!conda) {
    stop(
      `Building Lockstep needs ${byHand}.\n` +
        'Install that, or install micromamba (https://mamba.readthedocs.io) or conda, ' +
        `and this command will put it in ${cache} for you.`,
    );
  }
  run(conda, [
    'create',
    '--yes',
    '--prefix',
    prefix,
    '--override-channels',
    '-c',
    'conda-forge',
    ...packages,
  ]);
  return prefix;
}

const withPath = (env, prefix) => ({ ...env, PATH: join(prefix, 'bin') + delimiter + env.PATH });

function hasEmscripten4() {
  const compiler = onPath('em++');
  return compiler && execFileSync(compiler, ['-dumpversion'], { encoding: 'utf8' }).startsWith('4.');
}

/** Adds Emscripten 4 to `env`. */
export function withEmscripten(env) {
  if (hasEmscripten4()) return env;
  const byHand = 'Emscripten 4 on the PATH (https://emscripten.org/docs/getting_started/downloads.html)';
  const emscripten = provide('emscripten', ['emscripten=4.0.9', 'nlohmann_json'], 'bin/em++', byHand);
  // That package pins Binaryen 117, whose wasm-opt rejects the options of an optimised link.
  const binaryen = provide('binaryen', ['binaryen=121'], 'bin/wasm-opt', byHand);
  return { ...withPath(env, emscripten), EM_BINARYEN_ROOT: binaryen };
}

/** Adds CMake and Ninja to `env`. */
export function withCMake(env) {
  if (onPath('cmake') && onPath('ninja')) return env;
  return withPath(env, provide('cmake', ['cmake', 'ninja'], 'bin/ninja', 'CMake 3.24 or later, and Ninja'));
}

/** Adds `clang-tidy-22` and `clang-22` to `env`. */
export function withClangTidy(env) {
  if (onPath('clang-tidy-22') && onPath('clang-22')) return env;
  const byHand = 'clang-tidy-22 and clang-22 on the PATH, to lint';
  return withPath(env, provide('clang', ['clang-tools=22', 'clang-22'], 'bin/clang-tidy-22', byHand));
}

/** The folder that holds nlohmann/json.hpp. */
export function jsonIncludeFolder() {
  const header = 'include/nlohmann/json.hpp';
  const prefixes = [join(cache, 'emscripten'), '/usr', '/usr/local', '/opt/homebrew'];
  const prefix =
    prefixes.find((candidate) => existsSync(join(candidate, header))) ??
    provide('json', ['nlohmann_json'], header, 'the nlohmann/json headers');
  return join(prefix, 'include');
}
