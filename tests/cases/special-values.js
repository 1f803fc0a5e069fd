// NaN, the infinities and zero, through expressions that a driver's compiler is tempted to simplify.
import { WIDE } from './support/api.js';
import { times } from './support/webgl.js';

const VALUES = [0, 1, -1, 0.5, -2.5, 1e30, Infinity, -Infinity, NaN];
const COUNT = VALUES.length;

/** One kernel for four expressions of `x` and `y`, on every pair of values. */
const onEveryPair = (name, expressions) => ({
  name,
  variants: WIDE,
  kernel: `function (xs, ys) {
    const x = xs[this.thread.x], y = ys[this.thread.x];
    return [${expressions.map((expression) => `+(${expression})`)}];
  }`,
  output: [COUNT ** 2],
  // Long enough to travel as textures, of which Direct3D's compiler assumes more than of uniforms.
  args: [(i) => i % COUNT, (i) => Math.floor(i / COUNT) % COUNT].map((position) =>
    Float32Array.from(times(2000, (i) => VALUES[position(i)])),
  ),
  tolerance: 1e-5,
});

export default [
  onEveryPair('tests for NaN', ['Number.isNaN(x)', 'x !== x', 'x === x', 'Number.isNaN(x - y)']),
  onEveryPair('tests for a kind of number', ['Number.isFinite(x)', 'Number.isInteger(x)', '!x', 'x || y']),
  onEveryPair('comparisons', ['x < y', 'x >= y', 'x === y', 'x !== y']),
  onEveryPair('negated comparisons', ['!(x < y)', '!(x >= y)', '!(x > 0)', 'x < y || x >= y']),
  onEveryPair('comparisons that hold for every real number', [
    'Math.abs(x) >= 0',
    'x * x >= 0',
    'x <= Infinity',
    'Math.abs(x) < 2',
  ]),
  onEveryPair('extremes', ['Math.min(x, y)', 'Math.max(x, y)', 'Math.max(x, 0)', 'Math.sign(x)']),
  onEveryPair('choices that look like extremes', [
    'x < y ? x : y',
    'x > 0 ? x : 0',
    'x < 0 ? -x : x',
    'Math.min(Math.max(x, 0), 1)',
  ]),
  onEveryPair('a value against itself', ['x - x', 'x / x', 'x % x', 'x + -x']),
  onEveryPair('products with zero', ['x * 0', '0 / x', '(x - x) * y', 'x * 0 + y']),
  onEveryPair('conversions', ['x | 0', 'Math.round(x)', 'Math.trunc(x)', 'Math.sqrt(x)']),
  {
    name: 'what cancels among real numbers need not among floats',
    variants: WIDE,
    kernel: function (xs, ys) {
      const x = xs[this.thread.x];
      const y = ys[this.thread.x];
      return [x + y - y, (x * y) / y, (x / y) * y, Math.sqrt(-x) * Math.sqrt(-x)];
    },
    output: [3],
    args: [
      [1, 2, 4],
      [Infinity, 0, NaN],
    ],
  },
  {
    name: 'a compensated sum keeps its compensation',
    kernel: function (terms) {
      let sum = 0;
      let lost = 0;
      for (let i = 0; i < terms.length; i++) {
        const term = terms[i] - lost;
        const next = sum + term;
        lost = next - sum - term;
        sum = next;
      }
      return sum;
    },
    output: [4],
    // A plain float32 sum stays at 2^22.
    args: [Float32Array.from(times(801, (i) => (i === 0 ? 2 ** 22 : 0.125)))],
  },
  {
    name: 'a number divided by itself leaves nothing',
    kernel: function (values) {
      const value = values[this.thread.x];
      return [value % value, value / value];
    },
    output: [600],
    args: [Float32Array.from(times(600, (i) => 3 + 7919 * i))],
  },
];
