// Statements and calls, in kernels whose cells take different paths.

/* global place */
export default [
  {
    name: 'labelled jumps leave several loops, and a block',
    kernel: function (values) {
      let steps = 0;
      found: {
        rows: for (let i = 0; i < 5; i++) {
          for (let j = 0; j < 5; j++) {
            steps++;
            if (values[j] < i) continue rows;
            if (values[i] + values[j] === this.thread.x) break found;
            if (steps > 15) break rows;
          }
        }
        steps += 100;
      }
      return steps;
    },
    output: [14],
    args: [[4, 7, 2, 1, 6]],
  },
  {
    name: 'a switch falls through, with default in the middle, inside a loop',
    kernel: function () {
      let code = 0;
      for (let turn = 0; turn < 3; turn++) {
        switch (this.thread.x - turn) {
          case 0:
            code += 1;
          default:
            code += 10;
            if (turn === 1) continue;
          case 2:
            code += 100;
            break;
          case 4:
            return -code;
        }
        code *= 2;
      }
      return code;
    },
    output: [8],
  },
  {
    name: 'each cell leaves a while loop in its own turn',
    kernel: function () {
      let n = this.thread.x + 1;
      let steps = 0;
      while (n !== 1) {
        n = n % 2 ? 3 * n + 1 : n / 2;
        steps++;
      }
      return steps;
    },
    output: [99],
  },
  {
    name: 'do runs once before its test, and continue goes to the test',
    kernel: function () {
      let i = 0;
      let odd = 0;
      do {
        if (++i % 2 === 0) continue;
        odd += i;
      } while (i < this.thread.x);
      return odd;
    },
    output: [7],
  },
  {
    name: 'what a cell read in its last turn survives the turns of its neighbours',
    kernel: function (weights) {
      const spare = new Float32Array(40).fill(0.5);
      spare[this.thread.x] = 2;
      let total = 0;
      let i = 0;
      do total += weights[i] + spare[i];
      while (++i <= this.thread.x % 7);
      return total;
    },
    output: [33, 9],
    args: [[1, 2, 4, 8, 16, 32, 64]],
  },
  {
    name: 'a loop has no hidden cap',
    kernel: function (turns) {
      let total = 0;
      for (let i = 0; i < turns + this.thread.x; i++) total += i & 3;
      return total;
    },
    output: [5],
    args: [12000],
  },
  {
    name: 'loopMaxIterations ends a loop with a run-time bound, and no other',
    kernel: function (turns) {
      let cut = 0;
      let whole = 0;
      for (let i = 0; i < turns; i++) cut++;
      for (let i = 0; i < 20; i++) whole++;
      return [cut, whole];
    },
    settings: { loopMaxIterations: 6 },
    output: [1],
    args: [20],
    want: [[6, 20]],
  },
  {
    name: 'for-of takes rows apart',
    kernel: function (points) {
      let best = Infinity;
      for (const [px, py] of points) best = Math.min(best, Math.abs(px - this.thread.x) + Math.abs(py));
      return best;
    },
    output: [9],
    args: [
      [
        [1, 0.5],
        [7, -1],
        [4, 2],
      ],
    ],
  },
  {
    name: 'var outlives its block, and let shadows',
    kernel: function (k) {
      for (var i = 0; i <= this.thread.x; i++) {
        let k = i * 2;
        var last = k;
      }
      return i * 100 + last * 10 + k;
    },
    output: [4],
    args: [5],
  },
  {
    name: 'closures share variables, and are passed and returned',
    kernel: function () {
      const counter = (step) => {
        let count = 0;
        return () => (count += step);
      };
      const next = counter(this.thread.x);
      repeat(this.thread.x, next);
      return next();

      function repeat(times, action) {
        while (times-- > 0) action();
      }
    },
    output: [6],
  },
  {
    name: 'a helper returns early from a loop, for any kind of array',
    kernel: function (bytes, rows) {
      const x = this.thread.x;
      return [place(bytes, x), place(rows[1], x), place([3, 1], x, 9)];
    },
    settings: {
      functions: [
        function place(list, wanted, otherwise = -1) {
          for (let i = 0; i < list.length; i++) if (list[i] === wanted) return i;
          return otherwise;
        },
      ],
    },
    output: [5],
    args: [
      Uint8Array.of(4, 0, 2),
      [
        [0, 0],
        [2, 3],
      ],
    ],
  },
  {
    name: 'a boolean argument is first used in a loop, and again after it',
    kernel: function (flag) {
      let total = 0;
      for (let i = 0; i < this.thread.x; i++) total += flag ? 2 : 1;
      return flag ? total : -total;
    },
    output: [5],
    args: [true],
  },
  {
    name: 'nested and neighbouring loops start from one argument',
    kernel: function (start, table) {
      let sum = 0;
      for (let i = start; i < 4; i++) {
        for (let j = start; j < 17; j++) {
          for (let k = start; k < 20; k++) sum += table[k];
          for (let k = start; k < 20; k++) sum -= table[this.thread.x];
        }
      }
      return sum;
    },
    output: [3],
    args: [1, Array.from({ length: 20 }, (_, i) => i % 7)],
  },
  {
    name: 'some cells return a constant from a loop, and the rest after it',
    kernel: function () {
      for (let i = 0; i < 2; i++) if (this.thread.x > this.thread.y) return 1;
      return 0;
    },
    output: [3, 3],
  },
  {
    name: 'both halves of a test count, where one can only just hold',
    kernel: function (a) {
      const { x, y } = this.thread;
      return [x - 3 >= 0 && y - 1 >= 0 ? 1 : 0, a[x] >= 0 && Math.min(a[y], 0) >= 0 ? 1 : 0];
    },
    output: [4, 3],
    args: [[-1, 0, 1, -2]],
  },
  ...[1, 3].map((left) => ({
    name: `a read ${left} to the left and 1 above is 0 off either edge of a narrow grid`,
    kernel: `function (table) { return table[this.thread.y - 1][this.thread.x - ${left}]; }`,
    output: [4, 2],
    args: [
      [
        [1, 2, 3, 4],
        [5, 6, 7, 8],
      ],
    ],
    want: [[0, 0, 0, 0], [1, 2, 3, 4].map((n) => Math.max(n - left, 0))],
  })),
  {
    name: 'a path with no return gives 0',
    kernel: function () {
      if (this.thread.x % 2) return 5;
    },
    output: [4],
    want: [0, 5, 0, 5],
  },
  {
    name: 'long chains of terms and of else-if are not deep',
    async run({ gpu, settings, expect }) {
      const terms = gpu.createKernel(`function (a) { return ${'a[this.thread.x] + '.repeat(3000)}1; }`, {
        ...settings,
        output: [2],
      });
      expect(await terms([1, 2]), [3001, 6001]);
      const arms = Array.from({ length: 300 }, (_, i) => `if (x === ${i}) r = ${i * i}; else `).join('');
      const source = `function (a) { const x = a[this.thread.x]; let r; ${arms}r = -1; return r; }`;
      expect(await gpu.createKernel(source, { ...settings, output: [3] })([7, 299, 300]), [49, 89401, -1]);
    },
  },
];
