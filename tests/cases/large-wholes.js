// Whole numbers at the ends of what each of their forms can hold.
import { WIDE } from './support/api.js';

export default [
  {
    name: 'a loop is exact on an argument that has been every kind of number',
    variants: WIDE,
    async run({ gpu, expect }) {
      const kernel = gpu.createKernel(
        function (start) {
          let sum = start;
          for (let i = 0; i < 100; i++) sum += 1;
          return sum - start;
        },
        { output: [1] },
      );
      for (const start of [0.5, 1, 4e9, 20000001, -7, 0.25, 2147483647]) expect(await kernel(start), [100]);
    },
  },
  {
    name: 'a product of whole numbers that overflows is not finite',
    kernel: function () {
      let factorial = 1;
      for (let i = 1; i <= 5 + 200 * this.thread.x; i++) factorial *= i;
      return isFinite(factorial) ? factorial : -1;
    },
    output: [2],
  },
];
