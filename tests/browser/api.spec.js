import { expect, test } from './fixtures.js';

const SCRIPT = '/web/dist/lockstep.min.js';

test("the global is the class, with the module's exports on it", async ({ lockstep }) => {
  const { exports, statics, names } = await lockstep.evaluate(async () => ({
    exports: Object.keys(await import('/web/dist/lockstep.mjs')).filter((name) => name !== 'default'),
    statics: Object.keys(GPU),
    names: [GPU.GPU === GPU && GPU.name, new GPU().Kernel.name, new GPU().mode],
  }));
  expect(statics).toEqual(expect.arrayContaining(exports));
  expect(names).toEqual(['GPU', 'WebGL2Kernel', 'gpu']);
});

test('the script defines the global when it is loaded as a module', async ({ lockstep }) => {
  const result = await lockstep.evaluate(async (script) => {
    delete globalThis.GPU;
    await import(script);
    return new GPU().createKernel('function () { return 7; }', { output: [1] })()[0];
  }, SCRIPT);
  expect(result).toBe(7);
});

test('with no mode, a canvas that already has a context is used with it', async ({ lockstep }) => {
  const backends = await lockstep.evaluate(() =>
    ['webgl', '2d'].map((type) => {
      const canvas = document.createElement('canvas');
      canvas.getContext(type);
      const kernel = new GPU({ canvas }).createKernel('function () { return 7; }', { output: [1] });
      return [kernel()[0], kernel.backend];
    }),
  );
  expect(backends).toEqual([
    [7, 'webgl'],
    [7, 'cpu'],
  ]);
});

const LOADERS = {
  classic: (origin) => `importScripts('${origin}${SCRIPT}');`,
  module: (origin) => `import { GPU } from '${origin}/web/dist/lockstep.mjs';`,
};

async function inWorker({ data: mode }) {
  const gpu = new GPU({ mode });
  const paint = gpu.createKernel('function (v) { this.color(v[0], 0, 1); }', {
    output: [1, 1],
    graphical: true,
  });
  const fifth = gpu.createKernel('function (k) { return k / 5; }', { output: [1], asyncMode: true });
  paint(await fifth(1));
  postMessage([paint.backend, paint.canvas.constructor.name, ...paint.getPixels()]);
}

for (const mode of ['webgl2', 'webgl', 'cpu']) {
  for (const [type, loader] of Object.entries(LOADERS)) {
    test(`kernels run in a ${type} worker @${mode}`, async ({ lockstep }) => {
      const source = `${loader(new URL(lockstep.url()).origin)}\nonmessage = ${inWorker};`;
      const answer = await lockstep.evaluate(
        ({ source, type, mode }) =>
          new Promise((resolve, reject) => {
            const worker = new Worker(URL.createObjectURL(new Blob([source], { type: 'text/javascript' })), {
              type,
            });
            worker.onmessage = ({ data }) => resolve(data);
            worker.onerror = ({ message }) => reject(new Error(message));
            worker.postMessage(mode);
          }),
        { source, type, mode },
      );
      expect(answer).toEqual([mode, 'OffscreenCanvas', 51, 0, 255, 255]);
    });
  }
}
