// Math has JavaScript's special values and our stated accuracy, whatever the driver's own functions do.
import { WIDE } from './support/api.js';
import { SWEEPS, worstError } from './support/math-sweeps.js';

const WITHOUT_NAN = ['webgl', 'unsigned'];
const ORDINARY = [0, 1, -1, 0.5, -0.5, 2, -2, 3, -3, 2.5, 33, -33, 200, -200];
const SPECIAL = [...ORDINARY, Infinity, -Infinity, NaN];
const PAIRS = SPECIAL.flatMap((x) => SPECIAL.map((y) => [x, y]));

const range = (length, at) => Array.from({ length }, (_, i) => at(i));

async function checkSpecialValues({ name, y }, { gpu, settings, variant, expect }) {
  const hasNaN = (operands) => [...operands, Math[name](...operands)].some(Number.isNaN);
  const calls = (y ? PAIRS : SPECIAL.map((x) => [x])).filter(
    (operands) => !(WITHOUT_NAN.includes(variant) && hasNaN(operands)),
  );
  const operands = y ? 'calls[this.thread.x][0], calls[this.thread.x][1]' : 'calls[this.thread.x][0]';
  const source = `function (calls) { return Math.${name}(${operands}); }`;
  const results = await gpu.createKernel(source, { ...settings, output: [calls.length] })(calls);
  const byCall = (values) => Object.fromEntries(calls.map((call, i) => [`${name}(${call})`, values[i]]));
  expect(byCall(results), byCall(calls.map((call) => Math.fround(Math[name](...call)))), 1e-5);
}

export default [
  ...SWEEPS.map((sweep) => ({
    name: `Math.${sweep.name} is within 1e-5, with JavaScript's special values`,
    async run(context) {
      const { error, call } = await worstError(context.gpu, context.settings, sweep, 3001);
      if (error > 1e-5) throw new Error(`${call}, an error of ${error}`);
      await checkSpecialValues(sweep, context);
    },
  })),
  {
    name: 'whole powers are exact',
    kernel: function (bases) {
      const power = Math.pow(bases[this.thread.x], this.thread.y);
      return Math.abs(power) <= 16777216 ? power : 0;
    },
    output: [41, 25],
    args: [range(41, (i) => i - 20)],
  },
  {
    name: 'powers of two are exact at any exponent',
    kernel: function () {
      return 2 ** (this.thread.x - 100);
    },
    output: [228],
  },
  {
    name: 'constant exponents and an exponent that is an argument',
    kernel: function (values, exponent) {
      const x = values[this.thread.x];
      return [x ** 0.5 + x ** -1.5, x ** 2.2, x ** -3, x ** exponent];
    },
    output: [6],
    args: [[0, 0.04, 1, 2.5, 9, 1e6], 0.4],
    tolerance: 1e-5,
  },
  {
    name: 'logarithms count digits and bits on both sides of a power',
    kernel: function (values) {
      const x = values[this.thread.x];
      return [
        Math.floor(Math.log2(x)),
        Math.ceil(Math.log2(x)),
        Math.floor(Math.log10(x)),
        Math.ceil(Math.log10(x)),
      ];
    },
    output: [90],
    args: [
      [...range(23, (i) => 2 ** (i + 1)), ...range(7, (i) => 10 ** (i + 1))].flatMap((n) => [
        n - 1,
        n,
        n + 1,
      ]),
    ],
  },
  {
    name: 'cube roots of cubes and Pythagorean triples are whole',
    kernel: function (sides) {
      const n = sides[this.thread.x];
      return [Math.cbrt(n * n * n), Math.hypot(3 * n, 4 * n)];
    },
    output: [513],
    args: [range(513, (i) => i - 256)],
  },
  {
    name: 'the landmarks of each curve are exact',
    kernel: function (values) {
      const zero = values[0];
      if (this.thread.x === 0) return [Math.exp(zero), Math.cos(zero), Math.sin(zero), Math.log(zero + 1)];
      return [Math.sin(values[1] / 2), Math.cos(values[1]), Math.tanh(zero - 50), Math.acos(zero + 1)];
    },
    output: [2],
    args: [[0, Math.PI]],
  },
  {
    name: 'sine and cosine hold four digits at a million, and stay in range beyond',
    kernel: function (angles) {
      const x = angles[this.thread.x];
      return x <= 1e6
        ? Math.sin(x) - Math.cos(x)
        : Math.abs(Math.sin(x)) <= 1 && Math.abs(Math.cos(x)) <= 1
          ? 1
          : 0;
    },
    output: [200],
    args: [range(200, (i) => (i < 150 ? 1e6 - 6007 * i : 5 ** (i - 146) + 1e6)).map(Math.fround)],
    tolerance: 1e-4,
  },
  {
    name: 'Math.round is right where adding a half would round',
    kernel: function (values) {
      return Math.round(values[this.thread.x]);
    },
    output: [8],
    args: [[0.49999997, -0.50000006, 8388609, -8388607.5, 4194304.5, 1e30, -Infinity, -3.5]],
  },
  {
    name: 'Math.min and Math.max pass NaN through a later function',
    variants: WIDE,
    kernel: function (a, b) {
      const x = this.thread.x;
      return Math.exp(Math.min(a[x], b[x])) + Math.log(Math.max(a[x], b[x]));
    },
    output: [4],
    args: [
      [NaN, 1, NaN, 2],
      [1, NaN, NaN, 3],
    ],
    tolerance: 1e-5,
  },
];
