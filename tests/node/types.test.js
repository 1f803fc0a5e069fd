import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import ts from 'typescript';
import { root } from '../../web/scripts/shell.js';

/** What the compiler says of the program when 'gpu.js' stands for `declarations`. */
function errorsAgainst(declarations) {
  const options = {
    strict: true,
    noEmit: true,
    skipDefaultLibCheck: true,
    target: ts.ScriptTarget.ES2020,
    module: ts.ModuleKind.Preserve,
    types: [],
    paths: { 'gpu.js': [join(root, declarations)] },
  };
  const program = ts.createProgram([join(root, 'tests/node/fixtures/gpujs-program.ts')], options);
  return ts.formatDiagnostics(ts.getPreEmitDiagnostics(program), ts.createCompilerHost(options));
}

test("the sample program is one that GPU.js's own types accept", () => {
  assert.equal(errorsAgainst('node_modules/gpu.js/src/index.d.ts'), '');
});

test('a GPU.js TypeScript program compiles against our types', () => {
  assert.equal(errorsAgainst('web/dist/lockstep.d.cts'), '');
});
