// Only WebGPU answers with promises. The other cases await everything, and so cannot tell.
import { doubled, placeOf } from './support/api.js';

/** Returns `gives(action, want)` and `refuses(action, pattern)`, which also check how the answer comes. */
function judges({ mode, expect, expectError }) {
  const isLate = mode === 'webgpu';
  return {
    async gives(action, want) {
      const outcome = action();
      expect(
        { [`${action} is a promise`]: outcome instanceof Promise },
        { [`${action} is a promise`]: isLate },
      );
      expect(await outcome, want);
    },
    async refuses(action, pattern) {
      if (isLate) {
        const outcome = action();
        await expectError(() => outcome, pattern);
      } else {
        expectError(() => void action(), pattern);
      }
    },
  };
}

const TOO_FEW = /not enough arguments/;

export default [
  {
    name: 'calls of every kind answer at once, but on WebGPU with a promise',
    async run(context) {
      const { gpu, settings } = context;
      const { gives, refuses } = judges(context);
      const options = { ...settings, output: [2] };
      const [plain, inner] = [options, options].map((all) => gpu.createKernel(doubled, all));
      const pipelined = gpu.createKernel(doubled, { ...options, pipeline: true });
      const map = gpu.createKernelMap({ same: (x) => x }, 'function (v) { return same(v[0]); }', options);
      const write = plain.into(gpu.deviceArray('float', 2));
      const combined = gpu.combineKernels(inner, (values) => inner(inner(values)));
      const exported = new Function(`return ${plain.toString([0, 0])}`)()(
        plain.backend === 'cpu' ? {} : placeOf(plain),
      );
      for (const [call, want] of [
        [plain, [2, 4]],
        [pipelined, {}],
        [map, { result: [1, 1], same: [1, 1] }],
        [write, { shape: [2] }],
        [combined, [4, 8]],
        [exported, [2, 4]],
      ]) {
        await gives(() => call([1, 2]), want);
        await refuses(() => call([1, 'two']), /string/);
      }
      await refuses(() => plain(), TOO_FEW);
      await refuses(() => gpu.createKernel('function () { return missing; }', options)(), /'missing'/);
      await refuses(() => gpu.createKernel(doubled, { ...options, checkBounds: true })([1]), /out of bounds/);
      plain.destroy();
      await refuses(() => plain([1, 2]), /destroyed/);
    },
  },
  {
    name: 'pictures and textures are read at once, but on WebGPU with a promise',
    async run(context) {
      const { gpu, mode, settings } = context;
      const { gives, refuses } = judges(context);
      const paint = gpu.createKernel('function (k) { this.color(k, 0, 0); }', {
        output: [1, 1],
        graphical: true,
      });
      await refuses(() => paint.getPixels(), /call the kernel first/);
      await refuses(() => paint(), TOO_FEW);
      await gives(() => paint(1), undefined);
      await gives(() => paint.getPixels(), [255, 0, 0, 255]);

      const texture = await gpu.createKernel(doubled, { ...settings, output: [2], pipeline: true })([1, 2]);
      await gives(() => texture.toArray(), [2, 4]);
      texture.delete();
      if (mode !== 'cpu') await refuses(() => texture.toArray(), /deleted/);
    },
  },
  {
    name: 'device arrays are read and reduced at once, but on WebGPU with a promise',
    async run(context) {
      const { gpu, settings, expect } = context;
      const { gives, refuses } = judges(context);
      const array = await gpu.createKernel(doubled, settings).into(gpu.deviceArray('float', 3))([2, 1, 3]);
      const wanted = {
        sum: 12,
        min: 2,
        max: 6,
        argmin: { index: 1 },
        argmax: { index: 2 },
        toArray: [4, 2, 6],
      };
      for (const [name, want] of Object.entries(wanted)) await gives(() => array[name](), want);
      // A result that stays on the device is there at once on every backend.
      expect(
        [array.sum(0), array.cumsum(), array.argmax(0).index],
        [{ shape: [1] }, { shape: [3] }, { shape: [1] }],
      );
      array.delete();
      for (const name of Object.keys(wanted)) await refuses(() => array[name](), /deleted/);
    },
  },
];
