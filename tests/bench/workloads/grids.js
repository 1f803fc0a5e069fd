// Each cell reads its neighbours, or loops for as long as it likes.
import { matrix } from '../data.js';

function grid(n, cell) {
  return Array.from({ length: n }, (_, y) => {
    const row = new Float32Array(n);
    for (let x = 0; x < n; x++) row[x] = cell(x, y);
    return row;
  });
}

export default [
  {
    name: '7 × 7 filter',
    size: 762,
    power: 2,
    output: (n) => [n, n],
    inputs: (n) => [matrix(n + 6, n + 6, 10), matrix(7, 7, 11)],
    kernel: function (image, weights) {
      let sum = 0;
      for (let j = 0; j < 7; j++) {
        for (let i = 0; i < 7; i++) sum += weights[j][i] * image[this.thread.y + j][this.thread.x + i];
      }
      return sum;
    },
    javascript: (n, image, weights) =>
      grid(n, (x, y) => {
        let sum = 0;
        for (let j = 0; j < 7; j++) {
          const row = image[y + j];
          const taps = weights[j];
          for (let i = 0; i < 7; i++) sum += taps[i] * row[x + i];
        }
        return sum;
      }),
    tensorflow: (tf, image, weights) =>
      tf.conv2d(tf.expandDims(image, 2), tf.reshape(weights, [7, 7, 1, 1]), 1, 'valid'),
  },
  {
    name: 'Edges, clamped',
    size: 1001,
    power: 2,
    output: (n) => [n, n],
    inputs: (n) => [matrix(n, n, 12), n],
    kernel: function (image, n) {
      const x = this.thread.x;
      const y = this.thread.y;
      const left = x > 0 ? x - 1 : x;
      const right = x < n - 1 ? x + 1 : x;
      const below = y > 0 ? y - 1 : y;
      const above = y < n - 1 ? y + 1 : y;
      const across = image[y][right] - image[y][left];
      const down = image[above][x] - image[below][x];
      return Math.sqrt(across * across + down * down);
    },
    javascript: (n, image) =>
      grid(n, (x, y) => {
        const across = image[y][Math.min(x + 1, n - 1)] - image[y][Math.max(x - 1, 0)];
        const down = image[Math.min(y + 1, n - 1)][x] - image[Math.max(y - 1, 0)][x];
        return Math.sqrt(across * across + down * down);
      }),
  },
  {
    name: 'Life on a torus',
    size: 400,
    power: 2,
    steps: 20,
    output: (n) => [n, n],
    inputs: (n) => [matrix(n, n, 13, Math.round)],
    constants: (n) => ({ n }),
    kernel: function (cells) {
      const n = this.constants.n;
      let block = 0;
      for (let j = -1; j <= 1; j++) {
        for (let i = -1; i <= 1; i++)
          block += cells[(this.thread.y + j + n) % n][(this.thread.x + i + n) % n];
      }
      if (block === 3) return 1;
      return block === 4 ? cells[this.thread.y][this.thread.x] : 0;
    },
    javascript: (n, cells) =>
      grid(n, (x, y) => {
        const left = x === 0 ? n - 1 : x - 1;
        const right = x === n - 1 ? 0 : x + 1;
        let block = 0;
        for (let j = -1; j <= 1; j++) {
          const row = cells[(y + j + n) % n];
          block += row[left] + row[x] + row[right];
        }
        if (block === 3) return 1;
        return block === 4 ? cells[y][x] : 0;
      }),
  },
  {
    name: 'Julia set',
    size: 700,
    power: 2,
    outliers: 0.02,
    output: (n) => [n, n],
    inputs: (n) => [3 / n],
    kernel: function (pitch) {
      let re = this.thread.x * pitch - 1.5;
      let im = this.thread.y * pitch - 1.5;
      let turns = 0;
      while (turns < 200 && re * re + im * im < 4) {
        const next = re * re - im * im - 0.123;
        im = 2 * re * im + 0.745;
        re = next;
        turns++;
      }
      return turns;
    },
    javascript: (n, pitch) =>
      grid(n, (x, y) => {
        let re = x * pitch - 1.5;
        let im = y * pitch - 1.5;
        let turns = 0;
        while (turns < 200 && re * re + im * im < 4) {
          const next = re * re - im * im - 0.123;
          im = 2 * re * im + 0.745;
          re = next;
          turns++;
        }
        return turns;
      }),
  },
];
