// What the scripts say about targets: one that cannot run, and cases that one left out.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { test } from 'node:test';
import { root } from '../../web/scripts/shell.js';
import { browserTable } from '../../web/scripts/tally.js';

function fuzzWithNothingInstalled(...args) {
  const options = { cwd: root, env: { ...process.env, PATH: '' }, encoding: 'utf8' };
  return spawnSync(process.execPath, ['web/scripts/fuzz.js', ...args], options);
}

for (const [args, advice] of [
  [['--browser', 'webkit'], /install webkit2gtk-driver/],
  [['--browser', 'direct3d'], /install wine/],
  [['--browser', 'netscape'], /Choose from: .*direct3d/],
  [['--code', 'fast'], /card, software/],
]) {
  test(`${args.join(' ')} fails with advice when it cannot be had`, () => {
    const { status, stderr } = fuzzWithNothingInstalled(...args);
    assert.equal(status, 1);
    assert.match(stderr, advice);
  });
}

test('the table counts the cases that a target could not run', () => {
  const cell = { passed: 5, failed: 1, unmet: ['dom'] };
  const table = browserTable({ direct3d: { webgl2: cell, webgl: cell } });
  assert.match(table, /direct3d +- +5\/6 +5\/6/);
  assert.match(table, /Not run on direct3d: 2 that need 'dom'/);
});
