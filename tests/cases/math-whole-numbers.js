// Quotients, remainders and bit operators are exact, also where a GPU has only approximate floats.

const WEBGL1 = ['webgl', 'unsigned'];

const range = (length, at) => Array.from({ length }, (_, i) => at(i));
const scatter = (i) => ((i + 1) * 0.6180339887498949) % 1;
const signOf = (bit) => (bit ? -1 : 1);

/** Divisors of every size and sign, and dividends up to 2^24 that are multiples of them or next to one. */
function nearMultiples(count) {
  const divisors = range(count, (i) => Math.round(2 ** (23 * scatter(i))) * signOf(i & 1));
  const dividends = divisors.map((divisor, i) => {
    const most = Math.floor((2 ** 24 - 1) / Math.abs(divisor));
    return Math.ceil(most * scatter(i * i)) * divisor * signOf(i & 2) + (i % 3) - 1;
  });
  return [dividends, divisors];
}

const WORDS = [0, 1, -1, 255, -256, 65535, 65536, -65537, 1234567, -7654321, 16777215, -16777216];

const DIVISIONS = [
  {
    name: 'quotients and remainders up to 2^24, of either sign',
    kernel: function (dividends, divisors) {
      const a = dividends[this.thread.x];
      const b = divisors[this.thread.x];
      if (this.thread.y === 0) return Math.floor(a / b);
      if (this.thread.y === 1) return Math.ceil(a / b);
      if (this.thread.y === 2) return (a / b) | 0;
      return this.thread.y === 3 ? a % b : (a - (a % b)) / b;
    },
    output: [4001, 5],
    args: () => nearMultiples(4001),
  },
  {
    name: 'multiples of a literal divide evenly',
    kernel: function (multipliers) {
      const n = multipliers[this.thread.y][this.thread.x];
      return [(n * 7) / 7, (n * 3) / 3, (n * 41) / 41, Math.floor((n * 49) / 49)];
    },
    output: [500, 2],
    args: [[range(500, (i) => i), range(500, (i) => -340000 + 1361 * i)]],
  },
  {
    name: 'cells that share a divisor each get an exact quotient',
    kernel: function (multiples, divisors) {
      return multiples[this.thread.y][this.thread.x] / divisors[this.thread.y];
    },
    output: [200, 100],
    args: () => [range(100, (y) => range(200, (x) => (y + 1) * 839 * x)), range(100, (y) => y + 1)],
  },
  {
    name: 'the remainder of fractions is exact at any ratio',
    kernel: function (dividends, divisors) {
      return dividends[this.thread.x] % divisors[this.thread.y];
    },
    output: [301, 6],
    args: [
      Float32Array.from(range(301, (i) => 10 ** (44 * scatter(i) - 6) * signOf(i & 1))),
      Float32Array.of(0.1, -2 * Math.PI, 360, 3e-12, 7e30, Infinity),
    ],
  },
  {
    name: 'a remainder by a constant power of two keeps the sign',
    kernel: function (values) {
      const x = values[this.thread.x];
      return [x % 1, x % 0.25, x % -16];
    },
    output: [5],
    args: [Float32Array.of(0.7, -21.3, 1e38, 0, 16777215)],
  },
  {
    name: 'a step that divides an interval counts all its steps',
    kernel: function (lengths, steps) {
      return Math.floor(lengths[this.thread.x] / steps[this.thread.x]);
    },
    output: [4],
    args: [
      [1, 5, 7.5, -1],
      [0.1, 0.2, 2.5, 0.1],
    ],
    want: [10, 25, 3, -10],
  },
];

export default [
  ...DIVISIONS,
  {
    name: 'a chain of bit operators keeps 32 bits on every backend',
    kernel: function (words) {
      const a = words[this.thread.x];
      const b = words[this.thread.y];
      const mixed = Math.imul(a ^ (b << 13), 0x85ebca6b) ^ (a >>> b);
      return [mixed >>> 16, mixed & 0xffff, Math.clz32(a & ~b), ((a << b) | (b >> a)) >> 12];
    },
    output: [WORDS.length, WORDS.length],
    args: [WORDS],
  },
  {
    name: 'bytes pack into a colour and out again',
    kernel: function (bytes) {
      const x = this.thread.x;
      const colour = (bytes[x] << 16) | (bytes[x + 1] << 8) | bytes[x + 2];
      return [colour, (colour >> 8) & 255, colour << 8, 1 << (x + 26)];
    },
    output: [6],
    args: [Uint8Array.of(255, 0, 128, 7, 255, 255, 255, 1)],
  },
  {
    name: 'WebGL1 refuses a bit result that no float holds',
    variants: WEBGL1,
    kernel: function (values) {
      return values[this.thread.x] >>> 0;
    },
    output: [2],
    args: [[5, -3]],
    refuse: /'>>>' would lose bits/,
  },
  {
    name: 'WebGL1 refuses an operand that may have been rounded',
    variants: WEBGL1,
    kernel: function (values) {
      return (values[this.thread.x] * 4099) & 1;
    },
    output: [2],
    args: [[5, 4099]],
    refuse: /'&' would lose bits/,
  },
];
