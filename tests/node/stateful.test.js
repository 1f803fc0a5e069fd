// Random sequences of calls on the CPU, against a model and fresh kernels. `npm run fuzz:stateful` runs more.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { test } from 'node:test';
import GPU from 'lockstep-gpu';
import { root } from '../../web/scripts/shell.js';
import { checkSeed } from '../stateful/check-seed.js';

// In a process of its own, since some calls are left to reject with nobody awaiting, which fails a test here.
test('no result depends on the calls before it', () => {
  const args = ['web/scripts/fuzz-stateful.js', '--count', '200', '--stop-after', '1'];
  const { status, stdout, stderr } = spawnSync(process.execPath, args, { cwd: root, encoding: 'utf8' });
  assert.equal(status, 0, stdout + stderr);
  assert.match(stdout, /^200 sequences from seed 0 on cpu: \d{4} steps, 0 failed$/m);
});

test('a library that remembers too much is caught, and its sequence shrunk', async () => {
  class Stubborn extends GPU {
    createKernel(...args) {
      const kernel = super.createKernel(...args);
      kernel.setOutput = () => kernel;
      return kernel;
    }
  }
  const options = { GPU: Stubborn, mode: 'cpu', without: ['finish'] };
  let failure;
  for (let seed = 0; seed < 50 && !failure; seed++) ({ failure } = await checkSeed({ ...options, seed }));
  assert.match(failure, /^seed \d+ on cpu\n[^]*\.setOutput\([^]*expected: [^]*actual: /);
  assert.ok(failure.match(/^- /gm).length <= 7, failure);
});

test('a promise from a backend that must answer at once is caught', async () => {
  class Tardy extends GPU {
    createKernel(source, settings) {
      return super.createKernel(source, { ...settings, asyncMode: true });
    }
  }
  // The first use of a mode makes the instance for fresh kernels, which is to be a sound one.
  await checkSeed({ GPU, mode: 'cpu', seed: 0, without: ['finish'] });
  const options = { GPU: Tardy, mode: 'cpu', without: ['finish'] };
  let failure;
  for (let seed = 0; seed < 50 && !failure; seed++) ({ failure } = await checkSeed({ ...options, seed }));
  assert.match(failure, /the timing of [^]*expected: an answer at once\n *actual: +a promise/);
});
