// Khronos's reference compiler accepts every golden shader, which browsers alone would not show.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { test } from 'node:test';
import { goldens } from '../harness/goldens.js';
import { shaderFaults } from '../harness/shader-rule.js';

for (const { name, sections } of goldens) {
  for (const [title, shader] of Object.entries(sections).filter(([title]) => title.startsWith('glsl'))) {
    test(`${name}: ${title}`, () => {
      const run = spawnSync('glslangValidator', ['--stdin', '-S', 'frag'], {
        input: shader,
        encoding: 'utf8',
      });
      assert.equal(run.status, 0, run.error?.message ?? run.stdout);
      assert.deepEqual(shaderFaults(shader), []);
    });
  }
}
