// The programs and drivers that tests need from the system. On Debian, those that are missing are installed.
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { onPath, run, stop } from './shell.js';

const MESA = 'xvfb xauth libegl1 libgl1 libgles2 libegl-mesa0 libglx-mesa0 libgl1-mesa-dri libpci3';

/** By suite, linter or target. */
const PACKAGES = {
  native: 'g++ libgtest-dev libgmock-dev',
  node: 'glslang-tools git',
  lint: 'git clang-format g++ libgtest-dev libgmock-dev gcc-mingw-w64-x86-64-win32',
  chromium: 'chromium',
  firefox: `firefox-esr mesa-vulkan-drivers ${MESA}`,
  'chromium-gles': `chromium ${MESA}`,
  'chromium-mesa': `chromium ${MESA}`,
  webkit: `webkit2gtk-driver ${MESA}`,
  direct3d: `wine wine64 gcc-mingw-w64-x86-64-win32 ${MESA}`,
};

const isDebian = () => onPath('apt-get') && /^ID=debian$/m.test(readFileSync('/etc/os-release', 'utf8'));

function isInstalled(name) {
  const query = ['--show', '--showformat=${db:Status-Status}', name];
  return /^installed/.test(spawnSync('dpkg-query', query, { encoding: 'utf8' }).stdout);
}

/** `users` are keys of `PACKAGES`. Elsewhere than on Debian, each finds its own tools or says what it lacks. */
export function providePackages(users = Object.keys(PACKAGES)) {
  if (!isDebian()) return;
  const wanted = new Set(users.flatMap((user) => PACKAGES[user]?.split(' ') ?? []));
  const missing = [...wanted].filter((name) => !isInstalled(name));
  if (missing.length === 0) return;

  const isRoot = process.getuid() === 0;
  if (!isRoot && !onPath('sudo')) stop(`As root, run: apt-get install ${missing.join(' ')}`);
  console.log(`Installing from Debian: ${missing.join(' ')}`);
  const [program, ...apt] = [
    ...(isRoot ? [] : ['sudo']),
    'env',
    'DEBIAN_FRONTEND=noninteractive',
    'apt-get',
    '-qq',
  ];
  run(program, [...apt, 'update']);
  run(program, [...apt, 'install', '--no-install-recommends', ...missing], {
    stdio: ['inherit', 'ignore', 'inherit'],
  });
}
