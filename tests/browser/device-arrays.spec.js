// Device arrays on contexts that are lost, borrowed or weak, and what they leave behind.
import { expect, test } from './fixtures.js';

/** Defines `exercise(gpu)`, which takes every route to and from a device array, and gives a checksum. */
function defineExercise() {
  globalThis.exercise = (gpu, kernel = gpu.createKernel('function () { return this.thread.x + 1; }')) => {
    const m = gpu.deviceArray('int', 150, 120);
    kernel.into(m)();
    kernel.into(m.slice([1, 100], [3, 53]))();
    kernel.into(m, {
      at: [
        [0, 149],
        [5, 6],
      ],
    })();
    m[2][2] = 1000;
    const sums = m.sum(1);
    const result = [sums.sum(), m.argmax().index, m[0][5], m[99][52]];
    for (const array of [m, sums]) array.delete();
    return result;
  };
}

const CHECKSUM = [150 * 7260 - 99 * 50 * 3 - 5 - 5 + 997, 242, 1, 50];

for (const mode of ['webgl2', 'webgl']) {
  test.describe(`device arrays @${mode}`, () => {
    test.beforeEach(({ lockstep }) => lockstep.evaluate(defineExercise));

    test('outlive a lost context if the host has their values, and else say so', async ({ lockstep }) => {
      const outcome = await lockstep.evaluate(async (mode) => {
        const gpu = new globalThis.GPU({ mode });
        const twice = gpu.createKernel('function (a) { return 2 * a[this.thread.x]; }');
        const mirrored = gpu.deviceArrayFrom([1, 2, 3]);
        const computed = twice.into(gpu.deviceArray('float', 3))(mirrored);
        globalThis.exercise(gpu);
        const failure = (action) => {
          try {
            return action();
          } catch (error) {
            return error.message;
          }
        };
        const loser = gpu.context.getExtension('WEBGL_lose_context');
        const after = (name, action) =>
          new Promise((resolve) => {
            gpu.canvas.addEventListener(name, () => setTimeout(resolve));
            action();
          });

        await after('webglcontextlost', () => loser.loseContext());
        const meanwhile = [failure(() => mirrored.sum()), failure(() => computed[0]), mirrored[2]];
        await after('webglcontextrestored', () => loser.restoreContext());
        const uses = [() => computed[0], () => computed.max(), () => twice.into(computed)(mirrored)];
        const revived = twice.into(mirrored)(mirrored).toJSON();
        return { meanwhile, lost: uses.map(failure), revived, checksum: globalThis.exercise(gpu) };
      }, mode);
      const [isLost, wasLost] = [/context is lost/, /lived only on the GPU/].map(expect.stringMatching);
      expect(outcome).toEqual({
        meanwhile: [isLost, isLost, 3],
        lost: [wasLost, wasLost, wasLost],
        revived: [2, 4, 6],
        checksum: CHECKSUM,
      });
    });

    test("leave a caller's context as they found it", async ({ lockstep }) => {
      const outcome = await lockstep.evaluate((mode) => {
        const gl = document.createElement('canvas').getContext(mode);
        const vertices = gl.createBuffer();
        gl.bindBuffer(gl.ARRAY_BUFFER, vertices);
        gl.vertexAttribPointer(0, 3, gl.FLOAT, false, 24, 12);
        gl.colorMask(false, true, false, true);
        gl.enable(gl.SCISSOR_TEST);
        gl.scissor(0, 0, 1, 1);
        const state = () => [
          gl.getParameter(gl.ARRAY_BUFFER_BINDING) === vertices,
          gl.getVertexAttrib(0, gl.VERTEX_ATTRIB_ARRAY_BUFFER_BINDING) === vertices,
          gl.getVertexAttrib(0, gl.VERTEX_ATTRIB_ARRAY_SIZE),
          ...[gl.COLOR_WRITEMASK, gl.VIEWPORT, gl.SCISSOR_TEST, gl.FRAMEBUFFER_BINDING].map((name) =>
            String(gl.getParameter(name)),
          ),
          gl.getError(),
        ];
        return {
          before: state(),
          checksum: globalThis.exercise(new globalThis.GPU({ context: gl })),
          after: state(),
        };
      }, mode);
      expect(outcome.checksum).toEqual(CHECKSUM);
      expect(outcome.after).toEqual(outcome.before);
    });

    test('work with no float textures and no vertex arrays', async ({ lockstep }) => {
      const outcome = await lockstep.evaluate((mode) => {
        const gl = document.createElement('canvas').getContext(mode);
        const getExtension = gl.getExtension.bind(gl);
        gl.getExtension = (name) => (/float|vertex_array/.test(name) ? null : getExtension(name));
        const gpu = new globalThis.GPU({ context: gl });
        const halves = gpu.deviceArray('float', 40, 41);
        const kernel = gpu.createKernel('function () { return this.thread.x - 0.5; }', { output: [1] });
        kernel.into(halves)();
        kernel.into(halves.transpose()[40])();
        kernel();
        return [kernel.precision, halves.min(), halves[7][40], halves[7][39], ...globalThis.exercise(gpu)];
      }, mode);
      expect(outcome).toEqual(['unsigned', -0.5, 6.5, 38.5, ...CHECKSUM]);
    });

    test('leak no GL object', async ({ lockstep }) => {
      const counts = await lockstep.evaluate(async (mode) => {
        const gl = document.createElement('canvas').getContext(mode);
        let live = 0;
        for (const kind of ['Texture', 'Framebuffer', 'Buffer', 'Program']) {
          const [create, remove] = [gl[`create${kind}`], gl[`delete${kind}`]];
          gl[`create${kind}`] = () => (live++, create.call(gl));
          gl[`delete${kind}`] = (object) => ((live -= object ? 1 : 0), remove.call(gl, object));
        }
        const gpu = new globalThis.GPU({ context: gl });
        const kernel = gpu.createKernel('function () { return this.thread.x + 1; }');
        const after = (rounds) => {
          for (let i = 0; i < rounds; i++) globalThis.exercise(gpu, kernel);
          return live;
        };
        const [warm, later] = [after(50), after(20)];
        await gpu.destroy();
        return { growth: later - warm, left: live };
      }, mode);
      expect(counts).toEqual({ growth: 0, left: 0 });
    });
  });
}
