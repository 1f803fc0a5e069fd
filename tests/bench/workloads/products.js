// Each cell is a sum over a long inner loop.
import { list, matrix } from '../data.js';

/** The charges lie along `axis` of the table of pairs. */
const potentialSummedOver =
  (axis) =>
  ({ jit, numpy: np }) =>
    jit((xs, ys, charges) => {
      const gaps = (places) => np.square(np.expandDims(places.ref, 1).sub(places));
      return np
        .expandDims(charges, 1 - axis)
        .div(np.sqrt(gaps(xs).add(gaps(ys)).add(0.01)))
        .sum(axis);
    });

export default [
  {
    name: 'Matrix product',
    size: 448,
    power: 3,
    output: (n) => [n, n],
    inputs: (n) => [matrix(n, n, 1), matrix(n, n, 2)],
    constants: (n) => ({ n }),
    kernel: function (a, b) {
      let sum = 0;
      for (let k = 0; k < this.constants.n; k++) sum += a[this.thread.y][k] * b[k][this.thread.x];
      return sum;
    },
    javascript(n, a, b) {
      return a.map((left) => {
        const row = new Float32Array(n);
        for (let k = 0; k < n; k++) {
          const factor = left[k];
          const right = b[k];
          for (let x = 0; x < n; x++) row[x] += factor * right[x];
        }
        return row;
      });
    },
    tensorflow: (tf, a, b) => tf.matMul(a, b),
    jax: ({ jit, numpy: np }) => jit((a, b) => np.matmul(a, b)),
  },
  {
    name: 'Flat product, odd size',
    size: 301,
    power: 3,
    output: (n) => [n, n],
    inputs: (n) => [list(n * n, 3), list(n * n, 4), n],
    kernel: function (a, b, n) {
      let sum = 0;
      for (let k = 0; k < n; k++) sum += a[this.thread.y * n + k] * b[k * n + this.thread.x];
      return sum;
    },
    javascript(n, a, b) {
      const product = new Float32Array(n * n);
      for (let y = 0; y < n; y++) {
        for (let k = 0; k < n; k++) {
          const factor = a[y * n + k];
          for (let x = 0; x < n; x++) product[y * n + x] += factor * b[k * n + x];
        }
      }
      return product;
    },
    tensorflow: (tf, a, b, n) => tf.matMul(tf.reshape(a, [n, n]), tf.reshape(b, [n, n])),
    jax: ({ jit, numpy: np }, n) => jit((a, b) => np.matmul(a.reshape([n, n]), b.reshape([n, n]))),
  },
  {
    name: 'Pairwise distances',
    size: 752,
    power: 2,
    output: (n) => [n, n],
    inputs: (n) => [matrix(n, 48, 5), matrix(n, 48, 6), 48],
    kernel: function (from, to, dimensions) {
      let sum = 0;
      for (let d = 0; d < dimensions; d++) {
        const gap = from[this.thread.y][d] - to[this.thread.x][d];
        sum += gap * gap;
      }
      return Math.sqrt(sum);
    },
    javascript(n, from, to, dimensions) {
      return from.map((p) => {
        const row = new Float32Array(n);
        for (let x = 0; x < n; x++) {
          const q = to[x];
          let sum = 0;
          for (let d = 0; d < dimensions; d++) sum += (p[d] - q[d]) * (p[d] - q[d]);
          row[x] = Math.sqrt(sum);
        }
        return row;
      });
    },
    tensorflow(tf, from, to) {
      const squares = (points) => tf.sum(tf.square(points), 1);
      const norms = tf.add(tf.expandDims(squares(from), 1), squares(to));
      return tf.sqrt(tf.sub(norms, tf.mul(2, tf.matMul(from, to, false, true))));
    },
    jax: {
      differences: ({ jit, numpy: np }) =>
        jit((from, to) => np.sqrt(np.square(np.expandDims(from, 1).sub(to)).sum(2))),
      product: ({ jit, numpy: np }) =>
        jit((from, to) => {
          const squares = (points) => np.square(points).sum(1);
          const norms = np.expandDims(squares(from.ref), 1).add(squares(to.ref));
          return np.sqrt(norms.sub(np.matmul(from, to.transpose()).mul(2)));
        }),
    },
  },
  {
    name: 'Electric potential',
    size: 4000,
    power: 2,
    output: (n) => [n],
    inputs: (n) => [list(n, 7), list(n, 8), list(n, 9)],
    constants: (n) => ({ n }),
    kernel: function (xs, ys, charges) {
      let sum = 0;
      for (let j = 0; j < this.constants.n; j++) {
        const dx = xs[j] - xs[this.thread.x];
        const dy = ys[j] - ys[this.thread.x];
        sum += charges[j] / Math.sqrt(dx * dx + dy * dy + 0.01);
      }
      return sum;
    },
    javascript(n, xs, ys, charges) {
      const potentials = new Float32Array(n);
      for (let i = 0; i < n; i++) {
        const x = xs[i];
        const y = ys[i];
        let sum = 0;
        for (let j = 0; j < n; j++) {
          const dx = xs[j] - x;
          const dy = ys[j] - y;
          sum += charges[j] / Math.sqrt(dx * dx + dy * dy + 0.01);
        }
        potentials[i] = sum;
      }
      return potentials;
    },
    tensorflow(tf, xs, ys, charges) {
      // It stores every intermediate, so all the pairs at once would not fit in a large job.
      const rowsAtOnce = 500;
      const blocks = [];
      for (let start = 0; start < xs.size; start += rowsAtOnce) {
        const rows = Math.min(rowsAtOnce, xs.size - start);
        const gaps = (places) =>
          tf.squaredDifference(tf.expandDims(tf.slice(places, start, rows), 1), places);
        blocks.push(tf.tidy(() => tf.dot(tf.rsqrt(tf.add(tf.add(gaps(xs), gaps(ys)), 0.01)), charges)));
      }
      return tf.concat(blocks);
    },
    jax: { 'sum of rows': potentialSummedOver(0), 'sum of columns': potentialSummedOver(1) },
  },
];
