// Arguments, local arrays and records.

const matrix = (height, width) =>
  Array.from({ length: height }, (_, y) => Array.from({ length: width }, (_, x) => 10 * y + x + 1));

export default [
  {
    name: 'a read out of range is 0 on each axis, and a fraction is truncated',
    kernel: function (m) {
      return m[this.thread.y - 1][this.thread.x * 1.5 - 2];
    },
    output: [5, 4],
    args: [matrix(2, 3)],
    want: [
      [0, 0, 0, 0, 0],
      [0, 1, 2, 3, 0],
      [0, 11, 12, 13, 0],
      [0, 0, 0, 0, 0],
    ],
  },
  {
    name: 'a matrix is read flat with one index, and a list as its only row',
    kernel: function (m, list) {
      return m[this.thread.x] + list[0][this.thread.x];
    },
    output: [7],
    args: [matrix(2, 3), [100, 200]],
    want: [101, 202, 3, 11, 12, 13, 0],
  },
  {
    name: 'a row or an argument is chosen at run time',
    kernel: function (m, other) {
      let nearest = m[0];
      for (const row of m) if (row[0] <= this.thread.x * 7) nearest = row;
      const source = this.thread.x % 2 ? nearest : other;
      return source[1] + source.length * 100;
    },
    output: [6],
    args: [matrix(4, 3), [-1, -2]],
  },
  {
    name: 'a histogram in a typed array wraps as its type does',
    kernel: function (values) {
      const bins = new Uint8Array(20);
      for (const v of values) bins[v] += 100;
      return bins[this.thread.x];
    },
    output: [20],
    args: [[3, 19, 3, 3, 0, 25, 19]],
  },
  {
    name: 'edit distance swaps two rows in a loop',
    kernel: function (words, target) {
      const word = words[this.thread.x];
      let above = Array.from({ length: target.length + 1 }, (_, j) => j);
      let row = new Array(target.length + 1).fill(0);
      for (let i = 0; i < word.length; i++) {
        row[0] = i + 1;
        for (let j = 0; j < target.length; j++) {
          row[j + 1] = Math.min(row[j] + 1, above[j + 1] + 1, above[j] + (word[i] !== target[j]));
        }
        [above, row] = [row, above];
      }
      return above[target.length];
    },
    output: [5],
    args: [
      Array.from({ length: 5 }, (_, w) => Array.from({ length: 17 }, (_, i) => (i * (w + 1)) % 4)),
      Array.from({ length: 19 }, (_, i) => i % 4),
    ],
  },
  {
    name: 'a nested literal takes run-time indices, for reading and writing',
    kernel: function () {
      const { x, y } = this.thread;
      const m = [
        [1, 2, 3],
        [4, 5, 6],
        [7, 8, 9],
      ];
      const row = m[y];
      row[x] *= -1;
      return m[x][y] * 10 + m[y][x];
    },
    output: [3, 3],
  },
  {
    name: 'records are made, passed, changed and replaced',
    kernel: function () {
      const times = (p, q) => ({ re: p.re * q.re - p.im * q.im, im: p.re * q.im + p.im * q.re });
      let z = { re: 1, im: 0 };
      for (let i = 0; i < this.thread.x; i++) {
        z = times(z, { re: 1, im: 1 });
        z.im -= 1;
      }
      const { re, im } = z;
      return [re, im];
    },
    output: [9],
  },
  {
    name: 'an array is built by push, and has the common methods',
    kernel: function (values) {
      const squares = [];
      for (let i = 0; i < 5; i++) squares.push((i + this.thread.x) ** 2);
      const total = values.map((v, i) => v * squares[i]).reduce((sum, v) => sum + v, 0);
      return [total, squares.indexOf(9), squares.slice(-1)[0], values.some((v) => v === this.thread.x)];
    },
    output: [5],
    args: [[2, -1, 3]],
  },
  {
    name: 'a stack stands in for recursion',
    kernel: function () {
      const pending = [this.thread.x];
      let leaves = 0;
      while (pending.length > 0) {
        const n = pending.pop();
        if (n < 2) leaves += n;
        else pending.push(n - 1, n - 2);
      }
      return leaves;
    },
    output: [7],
  },
  {
    name: 'a local array follows an argument that changes size',
    async run({ gpu, settings, expect }) {
      const reversed = gpu.createKernel(
        function (a) {
          const copy = new Float32Array(a.length);
          for (let i = 0; i < a.length; i++) copy[i] = a[a.length - 1 - i];
          return copy[this.thread.x];
        },
        { ...settings, output: [2] },
      );
      expect(await reversed([1, 2, 3]), [3, 2]);
      expect(await reversed([4, 5, 6, 7, 8]), [8, 7]);
      expect(await reversed([9]), [9, 0]);
      expect(await reversed(Float32Array.from({ length: 300 }, (_, i) => i)), [299, 298]);
    },
  },
  {
    name: 'a long local array is filled and walked, forwards, backwards and in strides',
    kernel: function (a) {
      const sums = new Int32Array(120);
      for (let i = 1; i < 120; i++) sums[i] = sums[i - 1] + a[i % 3] + this.thread.x;
      for (let i = 118; i >= 0; i--) sums[i] += sums[i + 1] % 7;
      let total = 0;
      for (let i = 2; i < 110; i += 3) for (let j = 0; j < a[2]; j++) total += sums[i + 5] - j;
      return total + sums[a[this.thread.x % 3]];
    },
    output: [5],
    args: [[1, 2, 3]],
  },
  {
    name: 'a write past the end of a plain local array throws',
    kernel: function () {
      const pair = [1, 2];
      pair[this.thread.x] = 0;
      return pair[0];
    },
    output: [4],
    refuse: /Index 2 is out of bounds for 'pair'/,
  },
  {
    name: 'a copy that could be told from an alias is refused',
    kernel: function () {
      const left = [0];
      let side = [0];
      if (this.thread.x) side = left;
      side[0] = 1;
      return left[0];
    },
    output: [2],
    refuse: /is rebound in a branch or loop/,
  },
];
