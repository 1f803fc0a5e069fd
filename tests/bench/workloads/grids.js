// Each cell reads its neighbours.
import { matrix, rowsOf } from '../data.js';

const filterBy = (convolution) => (tf, image, weights) =>
  tf[convolution](tf.expandDims(image, 2), tf.reshape(weights, [7, 7, 1, 1]), 1, 'valid');

/** `sumBlocks` adds up each 3 by 3 block of the grid with its wrapped border. */
const lifeBy = (sumBlocks) => (tf, cells) => {
  const [n] = cells.shape;
  const tall = tf.concat([tf.slice(cells, [n - 1, 0], [1, n]), cells, tf.slice(cells, [0, 0], [1, n])], 0);
  const column = (x) => tf.slice(tall, [0, x], [n + 2, 1]);
  const block = sumBlocks(tf, tf.concat([column(n - 1), tall, column(0)], 1), n);
  // A cell that stays alive has three neighbours or two; one that is born has three.
  const lives = tf.logicalOr(tf.equal(block, 3), tf.equal(tf.sub(block, cells), 3));
  return tf.cast(lives, 'float32');
};

export default [
  {
    name: '7 × 7 filter',
    size: 760,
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
      rowsOf(n, (result, y) => {
        for (let x = 0; x < n; x++) {
          let sum = 0;
          for (let j = 0; j < 7; j++) {
            const row = image[y + j];
            const taps = weights[j];
            for (let i = 0; i < 7; i++) sum += taps[i] * row[x + i];
          }
          result[x] = sum;
        }
      }),
    tensorflow: { conv2d: filterBy('conv2d'), depthwiseConv2d: filterBy('depthwiseConv2d') },
    jax: ({ jit, lax }, n) =>
      jit((image, weights) =>
        lax.conv(image.reshape([1, 1, n + 6, n + 6]), weights.reshape([1, 1, 7, 7]), [1, 1], 'VALID'),
      ),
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
      rowsOf(n, (result, y) => {
        const row = image[y];
        const below = image[Math.max(y - 1, 0)];
        const above = image[Math.min(y + 1, n - 1)];
        for (let x = 0; x < n; x++) {
          const across = row[x < n - 1 ? x + 1 : x] - row[x > 0 ? x - 1 : x];
          const down = above[x] - below[x];
          result[x] = Math.sqrt(across * across + down * down);
        }
      }),
    tensorflow(tf, image, n) {
      const padded = tf.mirrorPad(
        image,
        [
          [1, 1],
          [1, 1],
        ],
        'symmetric',
      );
      const from = (y, x) => tf.slice(padded, [y, x], [n, n]);
      return tf.sqrt(
        tf.add(tf.squaredDifference(from(1, 2), from(1, 0)), tf.squaredDifference(from(2, 1), from(0, 1))),
      );
    },
    jax: ({ jit, numpy: np }, n) =>
      jit((image) => {
        function change(cells, axis) {
          const part = (range) => (axis === 0 ? cells.ref.slice(range) : cells.ref.slice([], range));
          const next = np.concatenate([part([1, n]), part([n - 1, n])], axis);
          const previous = np.concatenate([part([0, 1]), part([0, n - 1])], axis);
          cells.dispose();
          return next.sub(previous);
        }
        return np.sqrt(np.square(change(image.ref, 1)).add(np.square(change(image, 0))));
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
      rowsOf(n, (result, y) => {
        const below = cells[(y + n - 1) % n];
        const row = cells[y];
        const above = cells[(y + 1) % n];
        for (let x = 0; x < n; x++) {
          const left = x === 0 ? n - 1 : x - 1;
          const right = x === n - 1 ? 0 : x + 1;
          const block =
            below[left] +
            below[x] +
            below[right] +
            row[left] +
            row[x] +
            row[right] +
            above[left] +
            above[x] +
            above[right];
          result[x] = block === 3 ? 1 : block === 4 ? row[x] : 0;
        }
      }),
    tensorflow: {
      depthwiseConv2d: lifeBy((tf, wrapped, n) =>
        tf.reshape(tf.depthwiseConv2d(tf.expandDims(wrapped, 2), tf.ones([3, 3, 1, 1]), 1, 'valid'), [n, n]),
      ),
      slices: lifeBy((tf, wrapped, n) => {
        const columns = tf.addN([0, 1, 2].map((y) => tf.slice(wrapped, [y, 0], [n, n + 2])));
        return tf.addN([0, 1, 2].map((x) => tf.slice(columns, [0, x], [n, n])));
      }),
    },
    jax: ({ jit, numpy: np }) =>
      jit((cells) => {
        const threes = (grid, axis) =>
          np
            .roll(grid.ref, 1, axis)
            .add(np.roll(grid.ref, -1, axis))
            .add(grid);
        const block = threes(threes(cells.ref, 0), 1);
        return np.where(np.equal(block.ref, 3), 1, np.where(np.equal(block, 4), cells, 0));
      }),
  },
];
