import assert from 'node:assert/strict';
import { test } from 'node:test';
import { GPU } from 'lockstep-gpu';
import { compareSeed, gpuBackends } from '../differential/compare.js';
import { compareDoubles } from '../differential/doubles.js';
import { generate, sourceOf } from '../differential/generate.js';
import { interpreterBackend } from '../differential/interpreter.js';

const interpreter = interpreterBackend();

test('random kernels mean in the IR what they mean in JavaScript', async () => {
  for (let seed = 0; seed < 100; seed++)
    assert.equal((await compareSeed(seed, [interpreter])).failure, undefined);
});

test("random kernels of precision 'double' give the engine's own bits", async () => {
  const gpu = new GPU({ mode: 'cpu' });
  for (let seed = 0; seed < 100; seed++) assert.equal((await compareDoubles(seed, gpu)).failure, undefined);
});

test('a backend that errs is caught, and its kernel shrunk', async () => {
  const zeros = {
    ...interpreter,
    prepare: () => ({ run: (output) => new Array(output.reduce((a, b) => a * b)).fill(0), destroy() {} }),
  };
  const { failure } = await compareSeed(3, [zeros]);
  assert.match(failure, /^seed 3 on /);
  assert.ok(failure.match(/function[^]*\n}/)[0].length < sourceOf(generate(3)).source.length / 2);
});

test('a wrong reduction of a recurrence is caught, and its kernel shrunk', async () => {
  const [cpu] = gpuBackends(new GPU({ mode: 'cpu' }));
  const careless = { ...cpu, prepare: (...args) => ({ ...cpu.prepare(...args), reduce: () => 0.125 }) };
  let failure;
  for (let seed = 0; seed < 20 && !failure; seed++)
    ({ failure } = await compareSeed(seed, [careless], 'recurrences'));
  assert.match(failure, /^seed \d+ on cpu, call 1: reduce\(/);
});
