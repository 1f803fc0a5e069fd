// Each cell loops for as long as it likes. Operations on whole arrays cannot, so this is no job for tensors.
import { rowsOf } from '../data.js';

export default [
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
      rowsOf(n, (result, y) => {
        for (let x = 0; x < n; x++) {
          let re = x * pitch - 1.5;
          let im = y * pitch - 1.5;
          let turns = 0;
          while (turns < 200 && re * re + im * im < 4) {
            const next = re * re - im * im - 0.123;
            im = 2 * re * im + 0.745;
            re = next;
            turns++;
          }
          result[x] = turns;
        }
      }),
  },
];
