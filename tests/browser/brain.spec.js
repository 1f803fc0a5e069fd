// A real client: brain.js trains to the same weights on Lockstep as on GPU.js.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { root } from '../../web/scripts/shell.js';
import { expect as expectClose } from '../harness/expect.js';
import { expect, test } from './fixtures.js';

const BRAIN = readFileSync(join(root, 'node_modules/brain.js/dist/index.js'), 'utf8');

/** Runs in the page, with `require('gpu.js')` answered by the global. */
function train({ brainSource, network, mode }) {
  let seed = 1;
  Math.random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
  // brain.js makes its own instances, and for FeedForward takes no mode.
  class InMode extends GPU {
    constructor() {
      super({ mode });
    }
  }
  const brain = {};
  new Function('exports', 'require', brainSource)(brain, () => ({ ...GPU, GPU: InMode }));

  const xor = [0, 1, 2, 3].map((i) => ({ input: [i & 1, i >> 1], output: [(i & 1) ^ (i >> 1)] }));
  const { input, feedForward, target } = brain.layer;
  const networks = {
    NeuralNetworkGPU: () => new brain.NeuralNetworkGPU({ hiddenLayers: [3] }),
    FeedForward: () =>
      new brain.FeedForward({
        inputLayer: () => input({ height: 2 }),
        hiddenLayers: [3, 1].map((height) => (previous) => feedForward({ height }, previous)),
        outputLayer: (previous) => target({ height: 1 }, previous),
      }),
  };
  const net = networks[network]();
  net.train(xor, { iterations: 25, errorThresh: 1e-9, learningRate: 0.6 });
  const { layers } = JSON.parse(JSON.stringify(net.toJSON()));
  return {
    weights: layers.flatMap(({ weights, biases }) => [weights ?? [], biases ?? []].flat(3)),
    draws: globalThis.gpuRuns,
  };
}

for (const network of ['NeuralNetworkGPU', 'FeedForward']) {
  for (const mode of ['webgl2', 'webgl', 'cpu']) {
    test(`${network} trains as on GPU.js @${mode}`, async ({ lockstep }) => {
      const job = { brainSource: BRAIN, network, mode };
      const ours = await lockstep.evaluate(train, job);
      await lockstep.evaluate(() => delete globalThis.GPU);
      await lockstep.addScriptTag({ url: '/node_modules/gpu.js/dist/gpu-browser.min.js' });
      expect(await lockstep.evaluate(() => 'FunctionBuilder' in GPU), 'GPU.js has taken over').toBe(true);
      const theirs = await lockstep.evaluate(train, { ...job, mode: 'webgl2' });

      expect(ours.draws > 0).toBe(mode !== 'cpu');
      expect(theirs.weights.length).toBeGreaterThan(12);
      expectClose(ours.weights, theirs.weights, 1e-4);
    });
  }
}
