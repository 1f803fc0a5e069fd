// What a driver refuses is an error, and never the result that was in the texture before.
import { ON_WEBGL, doubled, picture } from './support/api.js';
import { intercept, interceptEverywhere, times, withBorrowedContext } from './support/webgl.js';

const REFUSED = /driver refused/;
const LONG = 3000; // too long to travel as uniforms
const filled = (value) => new Float32Array(LONG).fill(value);

/** Each makes a call raise a real error and do nothing. */
const SPOILERS = {
  drawArrays: (draw, mode) => draw(mode, -1, 3),
  texSubImage2D: (upload, target, _level, ...rest) => upload(target, -1, ...rest),
  texImage2D: (allocate, target, _level, ...rest) => allocate(target, -1, ...rest),
};

const refusing = (name, action) => interceptEverywhere(name, SPOILERS[name], action);

/** Flips a bit of what is read as `Type`, as a browser does to resist fingerprinting. */
const noisy =
  (Type) =>
  (read, ...args) => {
    read(...args);
    const pixels = args[6];
    if (pixels instanceof Type) new Uint8Array(pixels.buffer, pixels.byteOffset)[20] ^= 1;
  };

export default [
  ...['drawArrays', 'texSubImage2D'].flatMap((call) =>
    [false, true].map((asyncMode) => ({
      name: `${call} on a later ${asyncMode ? 'awaited' : 'blocking'} call`,
      async run({ gpu, settings, expect, expectError }) {
        const kernel = gpu.createKernel(doubled, { ...settings, output: [LONG], asyncMode });
        await kernel(filled(1));
        await refusing(call, () => expectError(() => kernel(filled(2)), REFUSED));
        expect(await kernel(filled(3)), filled(6));
      },
    })),
  ),
  {
    name: "a kernel's first draw, even if nothing is read",
    async run({ gpu, settings, expect, expectError }) {
      const make = (source) => gpu.createKernel(source, { ...settings, output: [4], pipeline: true });
      const earlier = make('function () { return 111; }')();
      const ramp = make('function () { return this.thread.x; }');
      await refusing('drawArrays', () => expectError(ramp, REFUSED));
      expect([earlier.toArray(), ramp().toArray()], [Array(4).fill(111), [0, 1, 2, 3]]);
    },
  },
  {
    name: 'a draw in the middle of a chain spoils what follows, for good',
    async run({ gpu, settings, expect, expectError }) {
      const step = gpu.createKernel(doubled, { ...settings, output: [4], pipeline: true, immutable: true });
      const chain = (values) => times(3, () => (values = step(values))).at(-1);
      const sound = chain([1, 2, 3, 4]);
      expect(sound.toArray(), [8, 16, 24, 32]);
      await expectError(async () => {
        const spoiled = step(await refusing('drawArrays', () => step(sound)));
        expectError(() => spoiled.toArray(), REFUSED);
        spoiled.toArray();
      }, REFUSED);
      expect(step(sound).toArray(), [16, 32, 48, 64]);
    },
  },
  {
    name: 'an allocation',
    async run({ gpu, settings, expect, expectError }) {
      const kernel = gpu.createKernel(doubled, { ...settings, output: [LONG] });
      gpu.createKernel(doubled, { ...settings, output: [1] })([1]);
      await refusing('texImage2D', () =>
        expectError(() => kernel(filled(1)), /refused a texture of \d+ bytes/),
      );
      expect(kernel(filled(2)), filled(4));
    },
  },
  {
    name: 'the upload of a picture that is only drawn',
    async run({ gpu, expectError }) {
      const source = 'function (image) { this.color(image[this.thread.y][this.thread.x]); }';
      const show = gpu.createKernel(source, { output: [4, 4], graphical: true });
      show(picture(4, 4));
      await refusing('texSubImage2D', () => expectError(() => show(picture(4, 4, 1)), /refused a picture/));
    },
  },
  {
    name: 'the upload of a constant is made again',
    async run({ gpu, settings, expect, expectError }) {
      const source = 'function () { return this.constants.table[this.thread.x]; }';
      const kernel = gpu.createKernel(source, {
        ...settings,
        output: [LONG],
        constants: { table: filled(5) },
      });
      await refusing('texSubImage2D', () => expectError(kernel, REFUSED));
      expect(kernel(), filled(5));
    },
  },
  {
    name: "an exported kernel's draw",
    async run({ gpu, settings, expect, expectError }) {
      const source = gpu.createKernel(doubled, { ...settings, output: [2] }).toString([1, 2]);
      const exported = new Function(`return ${source}`)()({ context: gpu.context });
      exported([1, 2]);
      await refusing('drawArrays', () => expectError(() => exported([3, 4]), REFUSED));
      expect(exported([5, 6]), [10, 12]);
    },
  },
  {
    name: "on a shared context, a draw's error is ours and the owner's is not",
    run: (context) =>
      withBorrowedContext(context, async (gpu, gl) => {
        const kernel = gpu.createKernel(doubled, { ...context.settings, output: [2] });
        for (const value of [1, 2]) {
          gl.enable(0);
          context.expect(kernel([value, 0]), [2 * value, 0]);
        }
        await refusing('drawArrays', () => context.expectError(() => kernel([3, 4]), REFUSED));

        const step = gpu.createKernel(doubled, {
          ...context.settings,
          output: [2],
          pipeline: true,
          immutable: true,
        });
        const sound = step([1, 2]);
        gl.enable(0);
        const spoiled = await refusing('drawArrays', () => step([3, 4]));
        context.expectError(() => spoiled.toArray(), REFUSED);
        context.expect(sound.toArray(), [2, 4]);
      }),
  },
  {
    name: 'a context that reads back noise is refused by name, or left for the CPU',
    run: ({ GPU, mode, expect, expectError }) =>
      interceptEverywhere('readPixels', noisy(Uint8Array), async () => {
        const run = (gpu) => gpu.createKernel(doubled, { output: [2] });
        expectError(() => run(new GPU({ mode }))([1, 2]), /does not read back what was drawn/);
        const free = new GPU();
        const kernel = run(free);
        expect([kernel([1, 2]), kernel.backend], [[2, 4], 'cpu']);
        await free.destroy();
      }),
    draws: false,
  },
  {
    name: 'a context that spoils floats carries them as bytes',
    run: (context) =>
      withBorrowedContext(
        context,
        (gpu) => context.expect(gpu.createKernel(doubled, { output: [LONG] })(filled(0.75)), filled(1.5)),
        (gl) => intercept(gl, 'readPixels', noisy(Float32Array)),
      ),
  },
].map((testCase) => ({ variants: ON_WEBGL, ...testCase }));
