// Whole programs, in the style that GPU.js taught its users: many passes of one kernel, and indices by
// division. The loops follow the same algorithm.
import { list, matrix, rowsOf } from '../data.js';

const powerOfTwo = (n) => 2 ** Math.round(Math.log2(n));

/** 1, 2, 4 and so on, below `end`. */
const doublings = (end) => Array.from({ length: Math.ceil(Math.log2(end)) }, (_, i) => 2 ** i);

export default [
  {
    name: 'Sorting network',
    size: 1 << 16,
    power: 1.2,
    output: (n) => [powerOfTwo(n)],
    inputs: (n) => [list(powerOfTwo(n), 21)],
    passes: (n) =>
      doublings(powerOfTwo(n)).flatMap((half) =>
        doublings(2 * half)
          .reverse()
          .map((gap) => [2 * half, gap]),
      ),
    kernel: function (keys, run, gap) {
      const x = this.thread.x;
      const isUpper = Math.floor(x / gap) % 2;
      const partner = keys[isUpper === 1 ? x - gap : x + gap];
      if (Math.floor(x / run) % 2 === isUpper) return Math.min(keys[x], partner);
      return Math.max(keys[x], partner);
    },
    javascript(n, keys, run, gap) {
      const sorted = run === 2 ? keys.slice() : keys;
      for (let start = 0; start < sorted.length; start += 2 * gap) {
        const rises = (start & run) === 0;
        for (let x = start; x < start + gap; x++) {
          const low = sorted[x];
          const high = sorted[x + gap];
          if (low > high !== rises) continue;
          sorted[x] = high;
          sorted[x + gap] = low;
        }
      }
      return sorted;
    },
  },
  {
    name: 'Fourier transform',
    size: 1 << 17,
    power: 1.1,
    output: (n) => [powerOfTwo(n), 2],
    inputs: (n) => [matrix(2, powerOfTwo(n), 22, (value) => value - 0.5)],
    constants: (n) => ({ half: powerOfTwo(n) / 2 }),
    passes: (n) => doublings(powerOfTwo(n)).map((span) => [span]),
    // Stockham's. Row 0 has the real parts, and row 1 the imaginary ones.
    kernel: function (signal, span) {
      const x = this.thread.x;
      const from = Math.floor(x / (2 * span)) * span + (x % span);
      const angle = (-Math.PI * (x % (2 * span))) / span;
      const re = signal[0][from + this.constants.half];
      const im = signal[1][from + this.constants.half];
      const cos = Math.cos(angle);
      const sin = Math.sin(angle);
      const turned = this.thread.y === 0 ? cos * re - sin * im : cos * im + sin * re;
      return (signal[this.thread.y][from] + turned) * 0.70710678;
    },
    javascript(n, [res, ims], span) {
      const half = res.length / 2;
      const [nextRes, nextIms] = [new Float32Array(2 * half), new Float32Array(2 * half)];
      for (let k = 0; k < span; k++) {
        const cos = Math.cos((-Math.PI * k) / span);
        const sin = Math.sin((-Math.PI * k) / span);
        for (let from = k, x = k; from < half; from += span, x += 2 * span) {
          const re = cos * res[from + half] - sin * ims[from + half];
          const im = cos * ims[from + half] + sin * res[from + half];
          nextRes[x] = (res[from] + re) * Math.SQRT1_2;
          nextIms[x] = (ims[from] + im) * Math.SQRT1_2;
          nextRes[x + span] = (res[from] - re) * Math.SQRT1_2;
          nextIms[x + span] = (ims[from] - im) * Math.SQRT1_2;
        }
      }
      return [nextRes, nextIms];
    },
  },
  {
    name: 'Scan by doubling',
    size: 500_000,
    power: 1.1,
    output: (n) => [n],
    inputs: (n) => [list(n, 23)],
    passes: (n) => doublings(n).map((gap) => [gap]),
    kernel: function (sums, gap) {
      if (this.thread.x < gap) return sums[this.thread.x];
      return sums[this.thread.x] + sums[this.thread.x - gap];
    },
    javascript(n, values, gap) {
      const sums = gap === 1 ? values.slice() : values;
      for (let x = n - 1; x >= gap; x--) sums[x] += sums[x - gap];
      return sums;
    },
  },
  {
    name: 'Ray tracer',
    size: 500,
    power: 2,
    outliers: 0.02,
    output: (n) => [n, n],
    inputs: () => [matrix(24, 3, 24)],
    constants: (n) => ({ n }),
    // The eye is at the origin, and looks along z at balls that are lit from above.
    kernel: function (balls) {
      const u = this.thread.x / this.constants.n - 0.5;
      const v = this.thread.y / this.constants.n - 0.5;
      const scale = 1 / Math.sqrt(u * u + v * v + 1);
      let nearest = 100;
      let hit = -1;
      for (let i = 0; i < 24; i++) {
        const x = 4 * balls[i][0] - 2;
        const y = 4 * balls[i][1] - 2;
        const z = 4 + balls[i][2];
        const along = (x * u + y * v + z) * scale;
        const inside = 0.25 - (x * x + y * y + z * z - along * along);
        if (inside > 0 && along - Math.sqrt(inside) < nearest) {
          nearest = along - Math.sqrt(inside);
          hit = i;
        }
      }
      if (hit < 0) return 0;
      return 0.5 + nearest * v * scale - (4 * balls[hit][1] - 2);
    },
    javascript(n, balls) {
      const [xs, ys, zs] = [(b) => 4 * b[0] - 2, (b) => 4 * b[1] - 2, (b) => 4 + b[2]].map((place) =>
        Float64Array.from(balls, place),
      );
      return rowsOf(n, (row, y) => {
        for (let x = 0; x < n; x++) {
          const u = x / n - 0.5;
          const v = y / n - 0.5;
          const scale = 1 / Math.sqrt(u * u + v * v + 1);
          let nearest = 100;
          for (let i = 0; i < 24; i++) {
            const along = (xs[i] * u + ys[i] * v + zs[i]) * scale;
            const inside = 0.25 - (xs[i] * xs[i] + ys[i] * ys[i] + zs[i] * zs[i] - along * along);
            if (inside <= 0 || along - Math.sqrt(inside) >= nearest) continue;
            nearest = along - Math.sqrt(inside);
            row[x] = 0.5 + nearest * v * scale - ys[i];
          }
        }
      });
    },
  },
];
