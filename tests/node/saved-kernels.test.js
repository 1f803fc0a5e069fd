import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import gpujs from 'gpu.js';
import { GPU } from 'lockstep-gpu';

// This file is never regenerated: it is what someone has on disk.
const VERSION_1 = JSON.parse(readFileSync(new URL('fixtures/saved-kernel-v1.json', import.meta.url)));

const floats = (...values) => Float32Array.from(values);

test('a kernel saved in version 1 opens', () => {
  const kernel = new GPU().createKernel(VERSION_1);
  assert.deepEqual(
    kernel([
      [1, 2],
      [3, 4],
    ]),
    { result: floats(12, 36), weighted: floats(4, -12) },
  );
});

test('a kernel from a later version, or no kernel at all, is refused as such', () => {
  assert.throws(() => new GPU().createKernel({ ...VERSION_1, version: 99 }), /version/);
  assert.throws(() => new GPU().createKernel({ output: [1] }), /saved kernel/);
  assert.throws(
    () => new GPU().createKernel({ settings: {}, functionNodes: [] }),
    /saved by GPU\.js without its source/,
  );
});

test('a kernel saved by GPU.js opens', () => {
  const theirs = new gpujs.GPU({ mode: 'cpu' }).createKernel(
    'function (v) { return square(v[this.thread.x]) + this.constants.offsets[this.thread.x]; }',
    {
      output: [2],
      constants: { offsets: floats(10, 20) },
      functions: ['function square(x) { return x * x; }'],
    },
  );
  theirs([0, 0]);
  assert.deepEqual(new GPU().createKernel(JSON.parse(JSON.stringify(theirs)))([2, 3]), floats(14, 29));
});
