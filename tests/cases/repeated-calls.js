// A repeated call reuses a form and its buffers. Whatever then changes must still count.
async function warm(call) {
  for (const i of [1, 2, 3, 4, 5]) await call(i);
}

export default [
  {
    name: 'repeated calls follow their scalars through every class',
    async run({ gpu, settings, expect }) {
      const kernel = gpu.createKernel(
        function (a, k, flip) {
          return flip ? -k : a[this.thread.x] * k + (k % 2);
        },
        { ...settings, output: [3] },
      );
      for (const k of [3, 40000, -7, 0.5, 1.25, 6, 0]) {
        await warm(async (i) =>
          expect(
            await kernel([i, 1, 2], k, false),
            [i, 1, 2].map((a) => a * k + (k % 2)),
          ),
        );
        expect(await kernel([0, 0, 0], k + 2, true), [-k - 2, -k - 2, -k - 2]);
      }
    },
  },
  {
    name: 'repeated calls follow the shapes and types of their arrays, and still refuse bad ones',
    async run({ gpu, settings, expect, expectError }) {
      const kernel = gpu.createKernel(
        function (a) {
          return a[this.thread.x] + a.length;
        },
        { ...settings, output: [2] },
      );
      await warm(async (i) => expect(await kernel([i, 1]), [i + 2, 3]));
      await expectError(() => kernel([1, 'two']), /string/);
      expect(await kernel([4, 5, 6]), [7, 8]);
      await warm(async (i) => expect(await kernel(Uint8Array.of(i, 1)), [i + 2, 3]));
      expect(await kernel(Float32Array.of(0.5, -1)), [2.5, 1]);
      kernel.destroy();
      await expectError(() => kernel(Float32Array.of(0.5, -1)), /destroyed/);
    },
  },
  {
    name: 'repeated calls spare the arrays and constants that were made between them',
    async run({ gpu, settings, expect }) {
      const double = gpu.createKernel(
        function (a) {
          return a[this.thread.x] * 2;
        },
        { ...settings, output: [4] },
      );
      const lookUp = gpu.createKernel(
        function (i) {
          return this.constants.table[i];
        },
        { ...settings, output: [1], constants: { table: [7, 8, 9, 10] } },
      );
      await warm(async (i) => expect(await double([i, i, i, i]), [2 * i, 2 * i, 2 * i, 2 * i]));
      const kept = gpu.deviceArrayFrom([1, 2, 3, 4]);
      expect(await kept.sum(), 10);
      await warm(async (i) =>
        expect([(await double([i, 0, 0, 0]))[0], (await lookUp(i % 4))[0]], [2 * i, 7 + (i % 4)]),
      );
      expect(await kept.sum(), 10);
      expect(await lookUp.setConstants({ table: [1, 1, 5, 1] })(2), [5]);
    },
  },
];
