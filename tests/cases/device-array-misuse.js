// Bad input to device arrays: an error that names the cause, and a target that keeps its contents.
import { mirrored } from './support/api.js';

function position() {
  return this.thread.x + 10;
}

export default [
  {
    name: 'a bad type, shape, order or source of a device array is refused',
    draws: false,
    run({ gpu, expectError }) {
      expectError(() => gpu.deviceArray('int[3'), /Malformed type expression 'int\[3': expected '\]'/);
      expectError(() => gpu.deviceArray('half', 3), /'int', 'uint', 'byte', 'float' or 'double'/);
      expectError(() => gpu.deviceArray(3, 3), /type of a device array must be/);
      expectError(() => gpu.deviceArray('int'), /1 to 4 axes, not 0/);
      expectError(() => gpu.deviceArray('int', 2, 2, 2, 2, 2), /1 to 4 axes, not 5/);
      expectError(() => gpu.deviceArray('int', 3, -1), /not -1/);
      expectError(() => gpu.deviceArray('int', 1e5, 1e5), /too large/);
      expectError(
        () => gpu.deviceArray('int', 3, undefined),
        /size .* must be a number, but it is undefined/,
      );
      expectError(() => gpu.deviceArray('int', 3, 'X'), /order must be 'C'/);
      expectError(() => gpu.deviceArray('int[3]', 3), /shape is given twice/);
      expectError(() => gpu.deviceArrayFrom('123'), /cannot be made from a string/);
      expectError(() => gpu.deviceArrayFrom([[1, 2], [3]]), /\[1\] has length 1.*ragged/);
      expectError(() => gpu.deviceArrayFrom([1, '2']), /\[1\] is a string/);
      expectError(
        () => gpu.deviceArrayFrom([1, 2, 3], { shape: [2, 2] }),
        /\[3\] does not fit the shape \[2, 2\]/,
      );
    },
  },
  {
    name: 'a bad index, value, slice or axis is refused',
    draws: false,
    run({ gpu, expect, expectError }) {
      const m = gpu.deviceArray('float', 3, 4);
      const rangeErrors = [
        [() => m[3], /Index 3 is out of bounds along axis 0 .*\[3, 4\]/],
        [() => m[0][-1], /out of bounds/],
        [() => m[1.5], /not a whole number/],
        [() => (m[0][undefined] = 1), /not a whole number/],
        [() => m.get(1), /rank 2.*indices, not 1/],
        [() => m.set(1, 1), /rank 2.*indices, not 1/],
        [() => (m[1] = 5), /rank 2/],
        [() => m.slice([0, 4]), /stop of a slice along axis 0/],
        [() => m.slice([1, 0]), /against its step/],
        [() => m.transpose(0, 0), /axes once/],
        [() => m.sum(2), /axis must be a whole number from 0 to 1, not 2/],
        [() => m.cumsum(-1), /axis must be/],
      ];
      for (const [action, pattern] of rangeErrors) expect(expectError(action, pattern).name, 'RangeError');
      expectError(() => m.set(0, 0, '1'), /must be a number, but it is "1"/);
      expectError(() => m.slice('1:2'), /\[start, stop, step\]/);
      expectError(() => m.max('0'), /axis must be a number/);
      expect(m.toJSON().flat(), Array(12).fill(0));
    },
  },
  {
    name: 'a write that is refused leaves its target as it was',
    async run({ gpu, mode, settings, expect, expectError }) {
      const kernel = gpu.createKernel(position, settings);
      const m = await kernel.into(gpu.deviceArray('int', 2, 2))();
      const scatter = (...at) => kernel.into(m, { at })();
      const computed = await kernel.into(gpu.deviceArray('int', 2))();
      expect(
        (await expectError(() => scatter([0, 2], [0, 0]), /at\[0\]\[1\]: Index 2 is out of bounds/)).name,
        'RangeError',
      );
      await expectError(() => scatter([0, 1], computed), /at\[1\]\[0\]: Index 10 is out of bounds/);
      await expectError(() => scatter([0, 0.5], [0, 0]), /not a whole number/);
      await expectError(() => scatter([0, null], [0, 0]), /must be a number/);
      await expectError(() => scatter([0, 1], [0]), /differ in length/);
      await expectError(() => scatter([0, 1]), /rank 2.*index arrays, not 1/);
      await expectError(() => scatter(m, m), /must have one axis/);
      await expectError(() => kernel.into(m)(1), /too many arguments/);
      expectError(() => kernel.into([1, 2]), /must be a device array/);
      expectError(() => kernel.into(gpu.deviceArray('int', 2, 2, 2, 2)), /at most 3 axes/);
      await expectError(() => gpu.createKernel('function () { return [1, 2]; }').into(m)(), /not a vector/);
      const overrun = gpu.createKernel('function (m) { return m[2][0]; }', {
        ...settings,
        checkBounds: true,
      });
      await expectError(() => overrun.into(m)(m), /out of bounds for 'm'/);
      expect((await mirrored(m, mode)).toJSON().flat(), [10, 11, 10, 11]);
    },
  },
  {
    name: 'a deleted or a foreign device array is refused',
    async run({ gpu, GPU, mode, settings, expect, expectError }) {
      const first = gpu.createKernel('function (a) { return a[0]; }', { ...settings, output: [1] });
      const m = gpu.deviceArrayFrom([[1], [2]]);
      const [row, write] = [m[1], first.into(m[0])];
      m.slice([0, 1]).delete();
      expect(await first(row), [2]);

      const other = new GPU({ mode });
      const foreign = other.deviceArray('int', 1);
      await expectError(() => first(foreign), /another GPU instance/);
      expectError(() => first.into(foreign), /another GPU instance/);
      await expectError(() => first.into(row, { at: [foreign] })(row), /another GPU instance/);
      await other.destroy();
      expectError(() => foreign[0], /deleted when its GPU instance was destroyed/);

      m.delete();
      m.delete();
      const uses = [
        () => m[0],
        () => row[0],
        () => m.sum(),
        () => m.toArray(),
        () => first(row),
        () => write([1]),
      ];
      for (const use of uses) await expectError(use, /deleted/);
      expect([String(m), (await first([3]))[0]], ['float[2][1] (deleted)', 3]);
    },
  },
];
