// The language cases again, as build tools leave their source.
import { transformSync as babel } from '@babel/core';
import { transformSync as esbuild } from 'esbuild';
import { GPU } from 'lockstep-gpu';
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { minify_sync as terser } from 'terser';
import ts from 'typescript';
import arrays from '../cases/language-arrays.js';
import control from '../cases/language-control.js';
import numbers from '../cases/language-numbers.js';
import { expect } from '../harness/expect.js';
import { runInJavaScript } from '../harness/reference.js';

const toES5 = (code) =>
  babel(code, { presets: [['@babel/preset-env', { targets: 'ie 11', modules: false }]] }).code;
const tsc = (code, target) => ts.transpileModule(code, { compilerOptions: { target } }).outputText;

const TOOLS = {
  terser: (code) => terser(code, { compress: { passes: 2 } }).code,
  esbuild: (code) => esbuild(code, { minify: true }).code,
  'esbuild to ES2015, keeping names': (code) => esbuild(code, { target: 'es2015', keepNames: true }).code,
  'Babel to ES5': toES5,
  'tsc to ES2015': (code) => tsc(code, ts.ScriptTarget.ES2015),
  'tsc to ES5': (code) => tsc(code, ts.ScriptTarget.ES5),
};

/** What ES5 builds call in place of for...of, spread and typeof. A kernel that needs one is refused by its name. */
const REFUSED_HELPER =
  /\b(_createForOfIteratorHelper|_callSpread|_toConsumableArray|_typeof|__spreadArray)\b/;

/** What `expression` is once `tool` has been over it. */
function build(tool, expression) {
  let built;
  new Function('keep', tool(`keep(${expression});`))((value) => (built = value));
  return built;
}

const gpu = new GPU({ mode: 'cpu' });
const cases = [...numbers, ...control, ...arrays].filter(({ kernel, refuse }) => kernel && !refuse);

for (const [toolName, tool] of Object.entries(TOOLS)) {
  test(`kernels keep their meaning after ${toolName}`, async (t) => {
    for (const { name, kernel, output, args = [], settings = {}, want, tolerance } of cases) {
      await t.test(name, () => {
        const built = build(tool, kernel);
        // A minifier drops the name of a function expression, so it is given apart.
        const functions = settings.functions?.map((helper) => ({
          name: helper.name,
          source: `${build(tool, helper)}`,
        }));
        const run = () =>
          gpu.createKernel(built, { ...settings, ...(functions && { functions }), output })(...args);
        const helper = toolName.endsWith('ES5') && REFUSED_HELPER.exec(built)?.[0];
        if (helper) assert.throws(run, new RegExp(`'${helper}'[^]*a build tool added this helper`));
        else expect(run(), want ?? runInJavaScript(kernel, args, { ...settings, output }), tolerance);
      });
    }
  });
}

test("Babel's _this and default parameters work in a kernel's own signature", () => {
  const make = build(toES5, 'function () { return (a, gain = 3) => a[this.thread.x] * gain; }');
  const kernel = gpu.createKernel(make(), { output: [2] });
  expect(kernel([1, 2]), [3, 6]);
  expect(kernel([1, 2], 5), [5, 10]);
});
