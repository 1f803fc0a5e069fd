import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import gpujs from 'gpu.js';
import { GPU } from 'lockstep-gpu';

// These files are never regenerated: they are what someone has on disk.
const fixture = (name) => JSON.parse(readFileSync(new URL(`fixtures/${name}`, import.meta.url)));
const VERSION_1 = fixture('saved-kernel-v1.json');
const RELEASED = fixture('saved-kernels-0.1.json');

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

/** A result, a texture or a kernel map's outputs, as plain arrays. */
function plain(result) {
  if (typeof result === 'number') return result;
  if (result.toArray) return Array.from(result.toArray(), plain);
  if ('length' in result) return Array.from(result, plain);
  return Object.fromEntries(Object.entries(result).map(([key, output]) => [key, plain(output)]));
}

async function resultOf(kernel, args) {
  const result = await kernel(...args);
  return plain(kernel.graphical ? kernel.getPixels() : result);
}

// `given` are settings to open it with, and `reads` are settings that it must then have.
for (const { name, saved, given, reads = {}, args, want, throws } of RELEASED) {
  test(`a kernel saved by release 0.1 opens, and can be saved again: ${name}`, async (t) => {
    t.mock.method(console, 'log', () => {}); // `debug` logs the code
    const gpu = new GPU({ mode: 'cpu' });
    const opened = gpu.createKernel(saved, given);
    for (const kernel of [opened, gpu.createKernel(JSON.parse(JSON.stringify(opened)))]) {
      for (const [setting, value] of Object.entries(reads)) assert.deepEqual(kernel[setting], value, setting);
      if (throws) await assert.rejects(resultOf(kernel, args), { message: new RegExp(throws) });
      else assert.deepEqual(await resultOf(kernel, args), want);
    }
  });
}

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
