// Each cell is a sum over a long inner loop.
import { list, matrix } from '../data.js';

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
  },
  {
    name: 'Pairwise distances',
    size: 750,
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
      return xs.map((x, i) => {
        const y = ys[i];
        let sum = 0;
        for (let j = 0; j < n; j++) {
          const dx = xs[j] - x;
          const dy = ys[j] - y;
          sum += charges[j] / Math.sqrt(dx * dx + dy * dy + 0.01);
        }
        return sum;
      });
    },
  },
];
