// What a user is told when WebAssembly does not start. The errors are in the words of the engines that throw them.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { createContext, runInContext } from 'node:vm';

const script = readFileSync(new URL('../../web/dist/lockstep.min.js', import.meta.url), 'utf8');

/** Runs a kernel in a new realm, which `sabotage` has seen first. */
function runKernel(sabotage, mode) {
  const realm = createContext({ setTimeout, crypto });
  runInContext(`${sabotage}; ${script}`, realm);
  return new realm.GPU({ mode }).createKernel('function () { return 7; }', { output: [1] })()[0];
}

const throwing = (part, error) => `WebAssembly.${part} = function () { throw ${error}; }`;
const refusing = (message) => throwing('Module', `new WebAssembly.CompileError(${JSON.stringify(message)})`);

const POLICY = /must allow 'wasm-unsafe-eval'/;

const FAILURES = {
  "Chrome's policy": [refusing('violates the following Content Security policy directive'), POLICY],
  "Firefox's policy": [refusing('call to WebAssembly.Module() blocked by CSP'), POLICY],
  'no WebAssembly': ['delete globalThis.WebAssembly', /has none, or has it turned off/],
  'no exception handling': [
    refusing('unexpected section <Exception>'),
    /too old.*exception handling.*<Exception>/,
  ],
  'a limit on synchronous compilation': [
    throwing(
      'Module',
      "new RangeError('disallowed on the main thread, if the buffer size is larger than 4KB')",
    ),
    /too old.*Chrome 115/,
  ],
  'a lack of memory': [
    throwing('Instance', "new RangeError('Out of memory: Cannot allocate Wasm memory for new instance')"),
    /not enough memory/,
  ],
  'anything else': [
    throwing('Instance', "new TypeError('a surprise')"),
    /WebAssembly\. TypeError: a surprise$/,
  ],
};

test('it starts with nothing but the language, a timer and crypto', () => assert.equal(runKernel(''), 7));

for (const [name, [sabotage, reason]] of Object.entries(FAILURES)) {
  test(`a failure to start names its cause: ${name}`, () => {
    for (const mode of [undefined, 'webgl2']) {
      assert.throws(
        () => runKernel(sabotage, mode),
        ({ message, cause }) => {
          assert.match(message, /^Lockstep could not start WebAssembly\. /);
          assert.match(message, reason);
          assert.equal(POLICY.test(message), reason === POLICY);
          return cause !== undefined;
        },
      );
    }
  });
}

test('the CPU backend blames SIMD for a kernel that does not compile, and for nothing else', () => {
  const afterTheCore = (error) => `
    const { Module } = WebAssembly;
    WebAssembly.Module = function (bytes) {
      ${throwing('Module', error)};
      return new Module(bytes);
    }`;
  assert.throws(
    () => runKernel(afterTheCore("new WebAssembly.CompileError('invalid opcode 0xfd')")),
    /needs WebAssembly SIMD.*0xfd/,
  );
  assert.throws(
    () => runKernel(afterTheCore("new RangeError('Out of memory')")),
    /kernel \(RangeError: Out of/,
  );
});
