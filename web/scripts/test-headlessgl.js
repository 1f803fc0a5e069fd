// npm run test:headlessgl: tests the last build in a project that also has the package gl. That is outside
// the checkout, so that the other tests still see a Node without it. Compiling gl takes a few minutes, once.
import { cpSync, existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { root, run } from './shell.js';
import { cache } from './toolchain.js';

const folder = join(cache, 'headless-gl');
const modules = join(folder, 'node_modules');

if (!existsSync(join(modules, 'gl/build/Release/webgl.node'))) {
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, 'package.json'), '{}');
  run('npm', ['install', 'gl@8.1.6'], { cwd: folder });
}
for (const path of ['package.json', 'web/dist']) {
  cpSync(join(root, path), join(modules, 'lockstep-gpu', path), { recursive: true });
}

const test = [process.execPath, '--test', 'tests/node/headlessgl/headlessgl.test.js'];
const needsDisplay = process.platform === 'linux' && !process.env.DISPLAY;
const [program, ...args] = needsDisplay ? ['xvfb-run', '-a', ...test] : test;
run(program, args, { env: { ...process.env, LOCKSTEP_GL_PROJECT: folder } });
