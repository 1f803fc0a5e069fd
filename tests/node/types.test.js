import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import ts from 'typescript';
import { root } from '../../web/scripts/shell.js';

const OURS = 'web/dist/lockstep.d.cts';

/** What the compiler says of a program in fixtures/ when the package that it imports stands for `declarations`. */
function errorsIn(fixture, declarations) {
  const options = {
    strict: true,
    noEmit: true,
    declaration: true,
    skipDefaultLibCheck: true,
    target: ts.ScriptTarget.ES2020,
    module: ts.ModuleKind.Preserve,
    types: [],
    paths: { 'gpu.js': [join(root, declarations)], 'lockstep-gpu': [join(root, declarations)] },
  };
  const program = ts.createProgram([join(root, 'tests/node/fixtures', fixture)], options);
  return ts.formatDiagnostics(ts.getPreEmitDiagnostics(program), ts.createCompilerHost(options));
}

test("the sample program is one that GPU.js's own types accept", () => {
  assert.equal(errorsIn('gpujs-program.ts', 'node_modules/gpu.js/src/index.d.ts'), '');
});

test('a GPU.js TypeScript program compiles against our types', () => {
  assert.equal(errorsIn('gpujs-program.ts', OURS), '');
});

// The program is never changed to suit the library: it is what someone has written.
test('a program that uses every type and member of release 0.1 still compiles', () => {
  assert.equal(errorsIn('program-0.1.ts', OURS), '');
});

test('the types of calls and results follow from the function and the settings', () => {
  assert.equal(errorsIn('inferred-program.ts', OURS), '');
});
