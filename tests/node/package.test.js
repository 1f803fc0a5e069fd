// The tarball, installed outside the checkout. tests/browser/package.spec.js has the browser's half.
import { chromium } from '@playwright/test';
import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, readFileSync, realpathSync, rmSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { after, test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { pack } from '../../web/scripts/packing/pack.js';
import { unpack } from '../../web/scripts/packing/unpack.js';
import { root } from '../../web/scripts/shell.js';
import { BROWSERS } from '../browser/browsers.js';
import { installPackage } from '../package/install.js';

const { folder, tarball, remove } = installPackage();
after(remove);

const installed = (file) => readFileSync(join(folder, 'node_modules/lockstep-gpu', file), 'utf8');

function passes(command) {
  const { status, stdout, stderr } = spawnSync(command, { cwd: root, shell: true, encoding: 'utf8' });
  assert.equal(status, 0, stdout + stderr);
}

for (const name of ['lockstep-gpu', 'gpu.js']) {
  for (const [type, load] of [
    ['commonjs', `const { GPU } = require('${name}'); require('./gather.js');`],
    ['module', `import { GPU } from '${name}'; import './gather.js';`],
  ]) {
    test(`${name} runs the reproduction as ${type}`, () => {
      const args = [`--input-type=${type}`, '--eval', `${load} console.log(gather(GPU))`];
      assert.equal(
        execFileSync(process.execPath, args, { cwd: folder, encoding: 'utf8' }),
        '10,11,13,14 on cpu\n',
      );
    });
  }
}

/** Dawn refuses Mesa's software driver, so on Linux it is given the one that comes with Chromium. */
function envForDawn() {
  if (process.platform !== 'linux' || process.env.VK_ICD_FILENAMES) return process.env;
  const browser = BROWSERS.chromium.launchOptions.executablePath ?? chromium.executablePath();
  const drivers = ['/usr/lib/chromium', dirname(realpathSync(browser))].map((at) =>
    join(at, 'vk_swiftshader_icd.json'),
  );
  return { ...process.env, VK_ICD_FILENAMES: drivers.find(existsSync) };
}

/** What a script prints. It must end by itself. */
function outputOf(script) {
  const args = ['--input-type=module', '--eval', `import { GPU } from 'lockstep-gpu'; ${script}`];
  return execFileSync(process.execPath, args, {
    cwd: folder,
    encoding: 'utf8',
    env: envForDawn(),
    timeout: 60_000,
  });
}

const SUPPORT = 'console.log(GPU.isWebGPUSupported, await GPU.isWebGPUAvailable());';

test('without the package webgpu, that mode is refused and says what it lacks', () => {
  const script = `${SUPPORT} try { new GPU({ mode: 'webgpu' }); } catch (error) { console.log(error.message); }`;
  assert.match(outputOf(script), /^false false\nThe mode "webgpu" is not supported here: .*package webgpu/);
});

test('beside the package webgpu, it runs the reproduction there, and the process ends', (context) => {
  const link = join(folder, 'node_modules/webgpu');
  symlinkSync(join(root, 'node_modules/webgpu'), link);
  context.after(() => rmSync(link));
  const script = `
    const gpu = new GPU({ mode: 'webgpu' });
    const kernel = gpu.createKernel('function (arr1, arr2) { return arr2[arr1[this.thread.x]]; }', { output: [4] });
    console.log(String(await kernel([0, 1, 3, 4], [10, 11, 12, 13, 14])), kernel.backend);
    const paint = gpu.createKernel('function () { this.color(1, 0, 0); }', { output: [1, 1], graphical: true });
    await paint();
    console.log(String(await paint.getPixels()), paint.canvas);
    ${SUPPORT}`;
  assert.equal(outputOf(script), '10,11,13,14 webgpu\n255,0,0,255 null\ntrue true\n');
});

for (const environment of ['node', 'jsdom']) {
  test(`Jest runs it in its ${environment} environment`, () =>
    passes(`npx jest --config "{}" --rootDir "${folder}" --env ${environment}`));
}

test('publint finds nothing', () => passes(`npx publint run --strict "${tarball}"`));

test('the types resolve as the code does', () => passes(`npx attw --entrypoints . -- "${tarball}"`));

test('it depends on nothing, and carries its notices and source maps', () => {
  const manifest = JSON.parse(installed('package.json'));
  assert.equal(manifest.dependencies, undefined);
  assert.match(installed('web/THIRD-PARTY-NOTICES.txt'), /Emscripten[^]*nlohmann/);
  assert.ok(JSON.parse(installed(`${manifest.unpkg}.map`)).sources.includes('../src/global.ts'));
});

test('the script is ASCII, and at most 320 KB gzipped', () => {
  const script = installed('web/dist/lockstep.min.js');
  assert.equal(Buffer.byteLength(script), script.length);
  const { length } = gzipSync(script, { level: 9 });
  assert.ok(length <= 320_000, `${length} bytes`);
});

test('any bytes survive packing, even if they are no valid code', () => {
  const section = (id, byteAt) => [id, 0x80, 0x40, ...Array.from({ length: 8192 }, (_, i) => byteAt(i))];
  const kinds = [
    (i) => i,
    (i) => Math.imul(i * i, 0x9e3779b1) >>> 24,
    (i) => (i * i * 31 + i) % 251,
    () => 0,
  ];
  for (const code of kinds) {
    for (const data of kinds) {
      const module = Uint8Array.from([
        0,
        97,
        115,
        109,
        1,
        0,
        0,
        0,
        ...section(10, code),
        ...section(11, data),
      ]);
      const packed = pack(module, { rounds: 2 });
      assert.match(packed.text, /^[>-[\]-~]+$/);
      assert.deepEqual(unpack(packed), module);
    }
  }
});
