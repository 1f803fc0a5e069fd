// What programs for GPU.js rely on, where JavaScript itself has no answer; and `sort` and `at` in a kernel.
import { warningsOf } from './support/warnings.js';

const gives = (expression, want, more) => ({
  name: expression,
  kernel: `function (t, v) { return ${expression}; }`,
  output: [1],
  args: [0.25, [3, 4]],
  want: [want],
  tolerance: 1e-5,
  ...more,
});

const warns = (name, source, want, pattern) => ({
  name,
  async run({ gpu, settings, expect }) {
    const kernel = gpu.createKernel(source, { ...settings, output: [1] });
    const twice = async () => expect([await kernel(1), await kernel(1.5)], want, 1e-5);
    expect(await warningsOf(twice), [pattern]);
  },
});

const ROWS = [
  [5, 1, 4, 1, 9],
  [2, 2, 0, 7, 3],
  [9, 8, 7, 6, 5],
];

export default [
  gives('[clamp(7 * t, 0, 1), mix(2, 6, t), fract(-t), mod(-t, 2)]', [1, 3, 0.75, 1.75]),
  gives('[smoothstep(0, 1, t), step(0.5, t), sin(t), atan(t, -t)]', [
    0.15625,
    0,
    Math.sin(0.25),
    0.75 * Math.PI,
  ]),
  gives('[dot(v, v), length(v), distance(v, [0, 8]), normalize(v)[1]]', [25, 5, 5, 0.8]),
  gives('mix([0, 4, 8], cross([1, 0, 0], [0, 4, 0]), t)', [0, 3, 7]),
  gives('clamp(reflect(v, [0, 1]), -t, 5)', [3, -0.25]),
  gives('clamp(t) + smoothstep(0, 1, 2)', 8, { settings: { functions: ['function clamp() { return 7; }'] } }),
  warns(
    'a const is assigned, with a warning',
    'function (t) { const a = 1; a += t; return a; }',
    [[2], [2.5]],
    /'a' is a constant[^]*let/,
  ),
  warns(
    'Math.atan ignores a second number, with a warning',
    'function (t) { return Math.atan(t, -1); }',
    [[Math.atan(1)], [Math.atan(1.5)]],
    /atan2/,
  ),
  {
    name: 'a graphical kernel draws the colour that it returns',
    async run({ gpu, settings, expect }) {
      const paint = gpu.createKernel('function (t) { return this.thread.x ? [t, 0, t] : [0, t, 0, 1]; }', {
        ...settings,
        output: [2, 1],
        graphical: true,
      });
      await paint(1);
      expect(await paint.getPixels(), [0, 255, 0, 255, 255, 0, 255, 255]);
    },
  },
  {
    name: "console names mode 'dev'",
    kernel: 'function () { console.log(1); return 1; }',
    output: [1],
    refuse: /console[^]*mode 'dev'/,
    variants: ['cpu'],
  },
  {
    name: 'the missing argument is named',
    kernel: 'function (a, second) { return a; }',
    output: [1],
    args: [1],
    refuse: /^not enough arguments for kernel: 'second'/,
    variants: ['cpu'],
  },
  {
    name: 'a size that is text is not called NaN',
    kernel: 'function () { return 1; }',
    output: ['2'],
    refuse: /along x.*not a string/,
    variants: ['cpu'],
  },
  {
    name: 'sort is stable, and in place',
    kernel:
      'function (m) { const row = m[this.thread.y], order = [0, 1, 2, 3, 4]; order.sort((i, j) => row[j] - row[i]); return order[this.thread.x]; }',
    output: [5, 3],
    args: [ROWS],
  },
  {
    name: 'an array that grew is sorted, and a typed one needs no comparator',
    kernel: `function (m) {
      const row = m[this.thread.y], odd = [];
      for (const v of row) if (v % 2) odd.push(v);
      return [odd.sort((a, b) => a - b).at(-1), Int32Array.from(row).sort()[1], row.toSorted((a, b) => a - b)[2], row.at(this.thread.x * 4 - 6) ?? -1];
    }`,
    output: [4, 3],
    args: [ROWS],
  },
  {
    name: 'a plain array needs a comparator',
    kernel: 'function () { return [10, 9].sort()[0]; }',
    output: [1],
    refuse: /as text[^]*a - b/,
    variants: ['cpu'],
  },
];
