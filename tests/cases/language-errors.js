// What a kernel cannot do is refused in its author's words, and quickly.

const refuses = (name, body, refuse) => ({
  name,
  kernel: `function (a) {${body}}`,
  output: [2],
  args: [[1, 2]],
  refuse,
});

export default [
  {
    name: 'an error has the function, the place, the line and a hint',
    async run({ gpu, settings, expect, expectError }) {
      const kernel = gpu.createKernel('function amplify(a) {\r\n  return a[this.thread.x] * gain;\r\n}', {
        ...settings,
        output: [1],
      });
      const error = await expectError(
        () => kernel([1]),
        /^Identifier is not defined: 'gain' \(amplify:2:29\)\n/,
      );
      expect(error.message.split('\n').slice(1), [
        '  return a[this.thread.x] * gain;',
        '                            ^~~~',
        /^hint: .*argument/,
      ]);
      expect([error.line, error.column], [2, 29]);
    },
    draws: false,
  },
  refuses(
    'recursion',
    'const f = (n) => (n ? f(n - 1) : 0); return f(a[0]);',
    /Recursion is not supported.*'f'/,
  ),
  refuses('a string', "return a[0] + 'px';", /Strings are not supported/),
  refuses('a write to an argument', 'a[0] = 1;', /'a' is read-only/),
  refuses('an unclosed bracket', 'return a[0;', /This '\[' is never closed/),
  refuses('deep nesting', `return ${'-('.repeat(9000)}1${')'.repeat(9000)};`, /nested too deeply/),
  refuses('a huge local array', 'return new Float32Array(1e8)[a[0]];', /Local arrays are too large/),
  refuses(
    'calls that double forty times',
    Array.from({ length: 40 }, (_, i) => `const f${i + 1} = (v) => f${i}(f${i}(v));`).join('') +
      'const f0 = Math.sin; return f40(a[0]);',
    /too large or complex/,
  ),
  refuses(
    'calls nested a thousand deep',
    Array.from({ length: 1000 }, (_, i) => `function f${i + 1}(v) { return f${i}(v); }`).join('') +
      'return f1000(1);',
    /nested too deeply/,
  ),
];
