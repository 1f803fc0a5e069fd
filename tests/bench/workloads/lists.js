// Little work for each cell, so that moving the data and making the call are most of the cost.
import { list } from '../data.js';

export default [
  {
    name: 'Gated sigmoid',
    size: 1_500_000,
    power: 1,
    output: (n) => [n],
    inputs: (n) => [list(n, 14), list(n, 15)],
    kernel: function (values, gates) {
      return values[this.thread.x] / (1 + Math.exp(-gates[this.thread.x]));
    },
    javascript(n, values, gates) {
      const result = new Float32Array(n);
      for (let i = 0; i < n; i++) result[i] = values[i] / (1 + Math.exp(-gates[i]));
      return result;
    },
    tensorflow: (tf, values, gates) => tf.mul(values, tf.sigmoid(gates)),
    jax: ({ jit, nn }) => jit((values, gates) => values.mul(nn.sigmoid(gates))),
  },
  {
    name: 'Table look-up',
    size: 1_000_003,
    power: 1,
    output: (n) => [n],
    inputs: (n) => [list(n, 16).map((value) => Math.floor(value * 65536)), list(65536, 17)],
    withIntegers: (keys, table) => [new Int32Array(keys), table],
    kernel: function (keys, table) {
      return table[keys[this.thread.x]];
    },
    javascript(n, keys, table) {
      const result = new Float32Array(n);
      for (let i = 0; i < n; i++) result[i] = table[keys[i]];
      return result;
    },
    tensorflow: (tf, keys, table) => tf.gather(table, keys),
    jax: ({ jit, numpy: np }) => jit((keys, table) => np.take(table, keys)),
  },
  {
    name: 'Small calls',
    size: 100,
    power: 1,
    calls: (n) => n,
    // Below 128 cells TensorFlow.js's WebGL backend computes on the CPU.
    output: () => [256],
    inputs: () => [list(256, 18), 1.5],
    kernel: function (values, gain) {
      return values[this.thread.x] * gain;
    },
    javascript(n, values, gain) {
      const result = new Float32Array(values.length);
      for (let i = 0; i < values.length; i++) result[i] = values[i] * gain;
      return result;
    },
    tensorflow: (tf, values, gain) => tf.mul(values, gain),
    jax: {
      eager: () => (values, gain) => values.mul(gain),
      jit: ({ jit }) => jit((values, gain) => values.mul(gain)),
    },
  },
];
