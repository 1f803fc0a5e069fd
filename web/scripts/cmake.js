// The CMake builds, each in its own folder under build/.
import { existsSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { root, run } from './shell.js';
import { jsonIncludeFolder, withCMake, withEmscripten } from './toolchain.js';

const BUILDS = {
  wasm: { emscripten: true, options: ['-DCMAKE_BUILD_TYPE=Release'] },
  'wasm-dev': { emscripten: true, options: ['-DCMAKE_BUILD_TYPE=Debug'] },
  native: { options: [] },
  'native-quick': { options: ['-DLOCKSTEP_SANITIZE=OFF'] },
  fuzz: { options: ['-DLOCKSTEP_FUZZ=ON', '-DCMAKE_CXX_COMPILER=clang++'] },
};

export const jobs = process.env.CMAKE_BUILD_PARALLEL_LEVEL ?? String(availableParallelism());

/** Configures the build called `name`, once, and returns its folder and the environment that its tools need. */
export function configure(name) {
  const { emscripten, options } = BUILDS[name];
  const folder = join(root, 'build', name);
  const env = withCMake(emscripten ? withEmscripten(process.env) : process.env);
  if (!existsSync(join(folder, 'build.ninja'))) {
    const args = ['-B', folder, '-G', 'Ninja', `-DNLOHMANN_INCLUDE_DIR=${jsonIncludeFolder()}`, ...options];
    if (emscripten) run('emcmake', ['cmake', ...args], { env });
    else run('cmake', args, { env });
  }
  return { folder, env };
}

/** Brings `targets`, or everything, up to date. Returns what `configure` does. */
export function compile(name, targets = []) {
  const { folder, env } = configure(name);
  run('ninja', ['-C', folder, '-j', jobs, ...targets], { env });
  return { folder, env };
}
