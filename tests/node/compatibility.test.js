// The public names of release 0.1, as its declarations list them. Its saved kernels are in saved-kernels.test.js,
// and its types in types.test.js.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { test } from 'node:test';
import * as imported from 'lockstep-gpu';

// This file is never regenerated: a name may be added to the library, but none taken away.
const RELEASED = JSON.parse(readFileSync(new URL('fixtures/public-names-0.1.json', import.meta.url)));

const { GPU } = imported;
const SOURCE = 'function () { return 1; }';
const gpu = new GPU({ mode: 'cpu' });
const callables = [gpu.createKernel(SOURCE), gpu.createKernelMap({ one: SOURCE }, SOURCE)];
const pipeline = gpu.createPipeline((list) => list);
const paint = gpu.createKernel('function () { this.color(1); }', {
  output: [1, 1],
  graphical: true,
  pipeline: true,
});

/** One of each thing that has members. A kernel of WebGL needs no context until it is used. */
const SAMPLES = {
  GPU: [gpu],
  Input: [imported.input([1], [1])],
  Kernel: [
    ...callables,
    ...['CPUKernel', 'WebAssemblyKernel', 'WebGLKernel', 'WebGL2Kernel', 'HeadlessGLKernel'].map(
      (name) => new imported[name](SOURCE),
    ),
  ],
  GLKernel: ['WebGLKernel', 'WebGL2Kernel', 'HeadlessGLKernel'].map((name) => new imported[name](SOURCE)),
  CallableKernel: callables,
  Pipeline: [pipeline.pipeline],
  CallablePipeline: [pipeline],
  Texture: [paint()],
  DeviceArray: [gpu.deviceArray('int', 2, 2), gpu.deviceArray('float', 2, 2)[0]],
};

const keyOf = (name) => (name === 'Symbol.iterator' ? Symbol.iterator : name);

/** Properties are not read, since some would ask for a context. */
const missingFrom = (thing, { methods = [], properties = [] }) => [
  ...methods.filter((name) => typeof thing[keyOf(name)] !== 'function'),
  ...properties.filter((name) => !(name in thing)),
];

const ENTRANCES = {
  import: imported,
  'the default export': imported.default,
  require: createRequire(import.meta.url)('lockstep-gpu'),
};

for (const [how, library] of Object.entries(ENTRANCES)) {
  test(`every released export is there by ${how}, with its static members`, () => {
    for (const [name, members] of Object.entries(RELEASED.exports)) {
      assert.ok(library[name], name);
      assert.deepEqual(missingFrom(library[name], members), [], name);
    }
  });
}

for (const [name, members] of Object.entries(RELEASED.instances)) {
  test(`${name} has its released members`, () => {
    for (const sample of SAMPLES[name]) assert.deepEqual(missingFrom(sample, members), []);
  });
}

test('each class extends the one that it did', () => {
  for (const [name, parent] of Object.entries(RELEASED.parents))
    assert.ok(imported[name].prototype instanceof imported[parent], `${name} extends ${parent}`);
});

test('things are instances of their classes, and lead back to what made them', () => {
  const [texture] = SAMPLES.Texture;
  assert.ok(texture instanceof imported.Texture);
  assert.ok(paint.kernel instanceof imported.CPUKernel);
  assert.ok(SAMPLES.DeviceArray.every((array) => array instanceof imported.DeviceArray));
  assert.equal(texture.kernel, paint.kernel);
  assert.equal(paint.gpu, gpu);
  assert.equal(new imported.CPUKernel(SOURCE).gpu, null);
});
