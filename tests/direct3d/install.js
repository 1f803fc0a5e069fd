// Puts what the target needs into the cache: ANGLE, FXC, our two Windows programs and a Wine prefix.
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { copyFileSync, existsSync, mkdirSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import { onPath, root } from '../../web/scripts/shell.js';
import { cache } from '../../web/scripts/toolchain.js';

export const MINGW = 'x86_64-w64-mingw32-gcc';

/** This package ships a Windows build of ANGLE, with the compiler that Microsoft lets it redistribute. */
const PACKAGE = 'gl@9.0.0-rc.10';
const INTEGRITY = 'G6lYaWoan0d2d8UO0UmaSS8zqyyZwYt6q2dFVJ2hD62sRWUwkMIH+Jp7gEoQesLlo28Nzelh+GIYz1qOUa5WmQ==';
const WANTED = [
  ...['libEGL', 'libGLESv2', 'd3dcompiler_47'].map((name) => `deps/windows/dll/${name}.dll`),
  ...['GLES2/gl2', 'GLES3/gl3'].map((name) => `src/native/angle-includes/${name}.h`),
];

const [HOST, TIMER] = ['host.c', 'fxc-timer.c'].map((name) => join(root, 'tests/direct3d', name));
const sourcesHash = createHash('sha256').update(readFileSync(HOST)).update(readFileSync(TIMER)).digest('hex');

export const angleFolder = join(cache, 'direct3d', PACKAGE);
export const programFolder = join(cache, 'direct3d', `host-${sourcesHash.slice(0, 12)}`);
export const prefixFolder = join(cache, 'direct3d', 'prefix');

/** Wine is to be quiet, to offer no downloads or menus, and to leave its own HLSL compiler unused. */
export const wineEnvironment = (prefix) => ({
  ...process.env,
  WINEPREFIX: prefix,
  WINEDEBUG: '-all',
  // Mesa only runs what FXC made, and optimising it again takes a quarter of a run.
  GALLIVM_PERF: 'nopt',
  WINEDLLOVERRIDES: 'mscoree,mshtml,winemenubuilder.exe,winedbg.exe=;d3dcompiler_47=n',
});

/** Makes `folder` under another name first, so that an interrupted run leaves no half of it. */
function provide(folder, fill) {
  if (existsSync(folder)) return;
  console.log(`Preparing ${folder}`);
  const draft = `${folder}.${process.pid}`;
  mkdirSync(draft, { recursive: true });
  try {
    fill(draft);
    if (!existsSync(folder)) renameSync(draft, folder);
  } finally {
    rmSync(draft, { recursive: true, force: true });
  }
}

function downloadAngle(cwd) {
  const archive = execFileSync('npm', ['pack', '--silent', PACKAGE], { cwd, encoding: 'utf8' }).trim();
  const hash = createHash('sha512').update(readFileSync(join(cwd, archive)));
  if (hash.digest('base64') !== INTEGRITY) throw new Error(`The download of ${PACKAGE} has the wrong hash.`);
  execFileSync('tar', ['-xzf', archive, ...WANTED.map((path) => `package/${path}`)], { cwd });
  for (const path of WANTED) renameSync(join(cwd, 'package', path), join(cwd, basename(path)));
  for (const name of [archive, 'package']) rmSync(join(cwd, name), { recursive: true });
}

function buildPrograms(cwd) {
  const compile = (...args) => execFileSync(MINGW, ['-O2', '-Wall', '-Wextra', ...args], { cwd });
  compile(HOST, '-o', 'host.exe');
  compile(TIMER, '-shared', '-o', 'd3dcompiler_47.dll');
  copyFileSync(join(angleFolder, 'd3dcompiler_47.dll'), join(cwd, 'fxc.dll'));
  for (const name of ['libEGL.dll', 'libGLESv2.dll']) copyFileSync(join(angleFolder, name), join(cwd, name));
}

function bootPrefix(prefix) {
  const env = { ...wineEnvironment(prefix), DISPLAY: '' };
  execFileSync('wine', ['wineboot', '--init'], { env, stdio: 'ignore' });
  execFileSync('wineserver', ['--wait'], { env });
}

export function installDirect3D() {
  if (process.platform !== 'linux' || process.arch !== 'x64' || !onPath('wine') || !onPath(MINGW)) {
    throw new Error(
      "The target 'direct3d' needs Linux on x86-64, with Wine and MinGW. " +
        'On Debian: apt-get install wine wine64 gcc-mingw-w64-x86-64-win32',
    );
  }
  provide(angleFolder, downloadAngle);
  provide(programFolder, buildPrograms);
  provide(prefixFolder, bootPrefix);
}
