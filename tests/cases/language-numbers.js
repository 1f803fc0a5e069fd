// Operators and conversions mean what they mean in JavaScript.
import { WIDE } from './support/api.js';

export default [
  {
    name: 'a quotient of whole numbers keeps its fraction until it is rounded',
    kernel: function (n) {
      const q = (this.thread.x - 6) / n;
      return [q, Math.floor(q), Math.ceil(q), q | 0];
    },
    output: [13],
    args: [4],
  },
  {
    name: 'a position splits into row and column at every width',
    kernel: function () {
      const width = this.thread.y + 1;
      const position = this.thread.x * 977;
      return [Math.floor(position / width), position % width, -position % width];
    },
    output: [50, 70],
  },
  {
    name: 'a variable that starts whole may turn fractional',
    kernel: function () {
      let level = 64;
      for (let i = 0; i < this.thread.x; i++) level /= 2;
      return level;
    },
    output: [11],
  },
  {
    name: 'bit operators truncate, keep the sign, and take shift counts modulo 32',
    kernel: function (values) {
      const v = values[this.thread.x];
      return [v & -6, ~v ^ 9, v >> 34, (v << 3) | 1];
    },
    output: [6],
    args: [[0, 29.75, -29.75, -1, 70000, -0.5]],
  },
  {
    name: 'a hash wraps where JavaScript wraps it',
    variants: WIDE,
    kernel: function (seed) {
      let h = seed + this.thread.x;
      for (let round = 0; round < 3; round++) {
        h = (h + 0x7ed55d16 + (h << 12)) | 0;
        h = Math.imul(h ^ (h >>> 15), 0x2c1b3c6d);
      }
      return [h >>> 16, h & 0xffff, (h >>> 0) % 9973];
    },
    output: [21],
    args: [4000000000],
  },
  {
    name: 'a product beyond int32 does not wrap',
    kernel: function () {
      let product = 1;
      for (let i = 0; i < this.thread.x; i++) product *= 1024;
      return product;
    },
    output: [7],
  },
  {
    name: 'logical operators give an operand, and skip the other',
    kernel: function (values) {
      const v = values[this.thread.x];
      let calls = 0;
      const count = () => ++calls;
      return [v || count() * 10, v && count() * 100, v > 1 || count(), calls];
    },
    output: [3],
    args: [[0, 0.5, 2]],
  },
  {
    name: 'a variable knows its type, though that depends on the path',
    kernel: function () {
      let v;
      if (this.thread.x === 1) v = true;
      if (this.thread.x === 2) v = 1;
      if (this.thread.x === 3) v = null;
      return [v === 1, v == 1, v ?? 7, typeof v === 'undefined'];
    },
    output: [4],
  },
  {
    name: 'undefined is NaN, which is falsy and equals nothing',
    variants: WIDE,
    kernel: function () {
      let v;
      if (this.thread.x > 0) v = 3 % (this.thread.x - 1);
      return [v + 1, isNaN(v), Number.isNaN(v), v ? 1 : 2];
    },
    output: [4],
  },
  {
    name: 'a NaN from an array is falsy, and is on neither side of anything',
    variants: WIDE,
    kernel: function (a) {
      const v = a[this.thread.x];
      return (v ? 1 : 0) + (v < a[1] || v > a[1] ? 2 : 0) + (Math.abs(v) > 0 ? 4 : 0);
    },
    output: [20],
    args: [Array.from({ length: 20 }, (_, i) => (i % 3 === 0 ? NaN : i - 5))],
  },
  {
    name: 'operands are evaluated once, from left to right',
    kernel: function (m) {
      let i = this.thread.x;
      const v = [0, 0, 0, 0];
      v[i++ & 3] += m[i--][i++] + (i *= 2);
      return v;
    },
    output: [2],
    args: [
      [
        [1, 2],
        [3, 4],
        [5, 6],
      ],
    ],
  },
  {
    name: 'Math takes any number of arguments, spread or not',
    kernel: function (values) {
      const { max, min } = Math;
      return [max(...values, this.thread.x * 4), min(), Math.hypot(...values), Math.sign(this.thread.x - 1)];
    },
    output: [3],
    args: [[2, -6, 3]],
    tolerance: 1e-5,
  },
  {
    name: 'names and literals take every form',
    kernel:
      'function (vec4, $) { const é = 0b11, \\u03b1 = 0o17, gl_x = 1_0.5e1, a__b = 0XF; return vec4 * é + α + gl_x + a__b + $ }',
    output: [1],
    args: [2, 0.5],
  },
];
