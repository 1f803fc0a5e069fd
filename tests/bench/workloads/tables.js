// What a library does by its own algorithm, and not by a user's kernel. GPU.js has no such methods.
import { list } from '../data.js';

const BINS = 256;

export default [
  {
    name: 'Histogram',
    size: 1_000_000,
    power: 1,
    modes: ['webgpu', 'cpu'],
    inputs: (n) => [Int32Array.from(list(n, 31), (value) => value * BINS)],
    arrays: (keys) => keys.bincount(BINS),
    javascript(n, keys) {
      const counts = new Int32Array(BINS);
      for (let i = 0; i < n; i++) counts[keys[i]]++;
      return counts;
    },
    tensorflow: (tf, keys) => tf.bincount(keys, tf.tensor1d([]), BINS),
  },
  {
    name: "The library's sort",
    size: 2 ** 17,
    power: 1,
    modes: ['webgpu', 'cpu'],
    inputs: (n) => [list(n, 32)],
    arrays: (values) => values.toSorted(),
    javascript: (n, values) => values.toSorted(),
    tensorflow: (tf, values) => tf.reverse(tf.topk(values, values.size).values),
    jax: ({ jit, numpy: np }) => jit((values) => np.sort(values)),
    leaksIn: 'jax-js',
  },
];
