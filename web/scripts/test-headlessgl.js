// npm run test:headlessgl: tests the last build on the package gl. That is installed outside the checkout,
// so that the other tests still see a Node without it. Compiling it takes a few minutes, once.
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { run } from './shell.js';
import { cache } from './toolchain.js';

const folder = join(cache, 'headless-gl');
const modules = join(folder, 'node_modules');

if (!existsSync(join(modules, 'gl/build/Release/webgl.node'))) {
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, 'package.json'), '{}');
  run('npm', ['install', 'gl@8.1.6'], { cwd: folder });
}

const test = [process.execPath, '--test', 'tests/node/headlessgl/headlessgl.test.js'];
const needsDisplay = process.platform === 'linux' && !process.env.DISPLAY;
const [program, ...args] = needsDisplay ? ['xvfb-run', '-a', ...test] : test;
run(program, args, { env: { ...process.env, NODE_PATH: modules } });
