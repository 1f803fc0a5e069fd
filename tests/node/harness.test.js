// The harness must be able to fail.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { examplesIn } from '../docs/examples.js';
import { runExample } from '../docs/run-example.js';
import { expect, expectError, watchedExpectError } from '../harness/expect.js';
import { runInJavaScript } from '../harness/reference.js';
import { shaderFaults } from '../harness/shader-rule.js';

test('expect names the first cell that differs', () => {
  assert.throws(() => expect([Float32Array.of(1, 2)], [[1, 3]]), /result\[0\]\[1\] is 2, but should be 3/);
  assert.throws(() => expect([1], [1, 2]), /a list of 1/);
  assert.throws(() => expect({ index: 2 }, { index: 1 }), /result\.index/);
});

test('a tolerance does not excuse NaN, Infinity or another type', () => {
  expect(1000.5, 1000, 1e-3);
  assert.throws(() => expect(1002, 1000, 1e-3));
  assert.throws(() => expect(NaN, 1, 1));
  assert.throws(() => expect(1e38, Infinity, 1));
  assert.throws(() => expect('1', 1, 1));
});

test('expectError wants a matching Error', async () => {
  assert.throws(() => expectError(() => 1, /./), /nothing was thrown/);
  await assert.rejects(
    expectError(() => Promise.reject(new Error('a')), /b/),
    /should be thrown/,
  );
});

test('an expectError that is not awaited is noticed', async () => {
  const watched = watchedExpectError();
  const fail = () => Promise.reject(new Error('a'));
  assert.equal((await watched(fail, /a/)).message, 'a');
  await assert.rejects(async () => await watched(fail, /b/), /should be thrown/);
  watched(() => JSON.parse('{'), /JSON/);
  watched.requireAllAwaited();
  watched(fail, /c/);
  assert.throws(watched.requireAllAwaited, /not awaited for \/c\//);
});

test('the reference puts thread.x on the last axis', () => {
  function kernel(scale) {
    return this.thread.y * scale + this.thread.x;
  }
  assert.deepEqual(runInJavaScript(kernel, [10], { output: [3, 2] }), [
    [0, 1, 2],
    [10, 11, 12],
  ]);
});

test('the shader rule accepts a read into its own variable', () => {
  const source = `uniform highp sampler2D a;
    void main() { // texture(a, texture(a, p))
      vec4 v1 = texelFetch(a, ivec2(v2, max(v3, 0)), 0);
      highp float v4 = texture2D(a, p).x;
    }`;
  assert.deepEqual(shaderFaults(source), []);
});

for (const source of [
  'float read(highp sampler2D t, int i) { return 0.0; }',
  'float read(int i, usampler2D t);',
  'vec4 v = texture(a, texture(b, p).xy);',
  'vec4 v = decode(texture2D(a, p));',
  'vec4 v = texelFetch(a, p, 0) * (x + y);',
  'v = texelFetch(a, p, 0);',
  'return texture2D(a, p);',
]) {
  test(`the shader rule refuses ${source}`, () => assert.equal(shaderFaults(source).length, 1));
}

test('a documented result that is wrong fails', async () => {
  const library = {
    GPU: class {
      destroy() {}
    },
  };
  const run = (code) => runExample(examplesIn('```js\n' + code + '\n```')[0].source, library);
  await run("const sum = 1 + 1; // => 2\nJSON.parse('{'); // throws: JSON");
  await assert.rejects(run('[1, 2].map(\n(x) => x);\n// => [1, 3]'), /should be 3/);
  await assert.rejects(run('await 1; // throws: anything'), /nothing was thrown/);
});
