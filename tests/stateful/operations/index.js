// Everything that a sequence can do, by name. An operation has:
//
//   weight               how often it is chosen
//   draw(world, random)  a step, as plain data. It looks only at models, so a seed always gives the same steps
//   describe(step)       the step in words
//   run(world, step)     does it to the library and to the model, and judges what it can
//   mayFly(world, step)  whether on WebGPU the step may get `inFlight`, which leaves its promise to be judged later
//   needs                another operation, without which it is left out
//
// Both `draw` and `run` may skip the step. `run` returns a promise only if the sequence must wait for it.
import algorithms from './algorithms.js';
import calls from './calls.js';
import cells from './cells.js';
import combine from './combine.js';
import context from './context.js';
import host from './host.js';
import into from './into.js';
import kernels from './kernels.js';
import pipelines from './pipelines.js';
import random from './random.js';
import saving from './saving.js';
import textures from './textures.js';
import views from './views.js';

/** Every sequence has these. */
export const BASIC = { ...kernels, ...host, ...calls, ...textures };

/** A sequence has only some of these groups, so that their steps come close enough together to meet. */
export const GROUPS = [
  [0.5, { ...views, ...cells, ...into }],
  [0.3, { ...pipelines, ...combine }],
  [0.35, saving],
  [0.08, random],
  [0.3, context],
  [0.25, { ...views, ...algorithms }],
];

export const OPERATIONS = Object.assign({}, BASIC, ...GROUPS.map(([, group]) => group));
