import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { test } from 'node:test';
import { GPU } from 'lockstep-gpu';
import cases from '../cases/threads.js';
import { runCase } from '../harness/run-case.js';

// More threads than cores, so that they overtake each other in every way.
process.getBuiltinModule('os').availableParallelism = () => 5;

const workers = [];
const nodeThreads = process.getBuiltinModule('worker_threads');
nodeThreads.Worker = class extends nodeThreads.Worker {
  constructor(...args) {
    super(...args);
    workers.push(this);
  }
};

const LONG =
  'function (n) { let v = this.thread.x; for (let i = 0; i < n; i++) v = (v * 5 + 1) & 1023; return v; }';

test('small calls start no worker', async () => {
  await new GPU({ mode: 'cpu' }).createKernel(LONG, { output: [64], asyncMode: true })(3);
  assert.equal(workers.length, 0);
});

for (const testCase of cases) {
  test(`over shared memory: ${testCase.name}`, () => {
    globalThis.GPU = GPU;
    return runCase(testCase, 'cpu');
  });
}

test('there is a worker for each core, and no more', () => assert.equal(workers.length, 5));

test('a worker that dies fails the calls under way, and the next call has new ones', async () => {
  const kernel = new GPU({ mode: 'cpu' }).createKernel(LONG, { output: [1 << 16], asyncMode: true });
  const calls = [kernel(1e6), kernel(1e6)].map((call) =>
    assert.rejects(call, /A worker thread failed.*ended/),
  );
  await workers[0].terminate();
  await Promise.all(calls);
  assert.deepEqual(await kernel(100), kernel.run(100));
  assert.equal(kernel.fallbackReason, null);
});

test('a process waits for its call, and then ends by itself', () => {
  const program = `import { GPU } from 'lockstep-gpu';
    new GPU({ mode: 'cpu' }).createKernel('${LONG}', { output: [1 << 16] }).exec(1024).then((v) => console.log(v[7]));`;
  const options = { encoding: 'utf8', timeout: 9000 };
  assert.equal(execFileSync(process.execPath, ['--input-type=module', '-e', program], options), '7\n');
});
