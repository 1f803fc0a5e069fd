// Corners of JavaScript, and meanings that hang on sizes.

export default [
  {
    name: 'closures keep the let of their own turn',
    kernel: `function () {
      const fs = [];
      for (let i = 0; i < 3; i++) fs.push(() => i);
      return fs[0]() + 10 * fs[2]();
    }`,
    output: [1],
    want: [20],
  },
  {
    name: 'reduce and map skip holes',
    kernel: `function () {
      const list = new Array(4);
      list[this.thread.x] = 2;
      list[3] = 5;
      return list.map((v) => v + 1).reduce((p, q) => p * q);
    }`,
    output: [4],
    want: [18, 18, 18, 6],
  },
  {
    name: 'map of a typed argument converts as that type does, call by call',
    async run({ gpu, settings, expect }) {
      const kernel = gpu.createKernel('function (a) { return a.map((v) => v + 10)[0]; }', {
        output: [1],
        ...settings,
      });
      expect(await kernel(Uint16Array.of(250)), [260]);
      expect(await kernel(Uint8Array.of(250)), [4]);
      expect(await kernel(Uint8ClampedArray.of(250)), [255]);
      expect(await kernel([250]), [260]);
    },
  },
  {
    name: 'reduce of an array that turns out empty throws',
    kernel: 'function (a, n) { return a.slice(n).reduce((p, q) => p + q); }',
    output: [1],
    args: [[1, 2], 5],
    refuse: /empty/,
  },
  {
    name: 'a fractional length throws for a plain array',
    kernel: 'function (n) { return new Array(n).length; }',
    output: [1],
    args: [2.5],
    refuse: /length/,
  },
  {
    name: 'escapes in keys are decoded',
    kernel: String.raw`function () { return { '\x61\u0062': 3 }['a\u{62}']; }`,
    output: [1],
    want: [3],
  },
  {
    name: 'a default in a pattern follows the length of each call',
    async run({ gpu, settings, expect }) {
      const kernel = gpu.createKernel('function (q) { const [a, b, c = 7] = q; return c; }', {
        output: [1],
        ...settings,
      });
      for (const length of [4, 3, 2, 3, 1])
        expect(await kernel(new Array(length).fill(1)), [length > 2 ? 1 : 7]);
    },
  },
  {
    name: 'a loop over an argument escapes loopMaxIterations at every size',
    async run({ gpu, settings, expect }) {
      const source = 'function (q) { let s = 0; for (let i = 0; i < q.length; i++) s += q[i]; return s; }';
      const kernel = gpu.createKernel(source, { output: [1], loopMaxIterations: 2, ...settings });
      for (const length of [4, 5, 6]) expect(await kernel(new Array(length).fill(1)), [length]);
    },
  },
];
