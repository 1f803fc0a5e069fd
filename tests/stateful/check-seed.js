// Holds one seeded sequence to the model and to fresh kernels. It runs in a page and in Node.
import { learnRolls } from './dice.js';
import { FLAWS } from './host-arrays.js';
import { Mismatch } from './judge.js';
import { KERNELS } from './kernels.js';
import { OPERATIONS } from './operations/index.js';
import { SETTINGS } from './operations/kernels.js';
import { playSeed, STEPS } from './play.js';
import { shrink } from './shrink.js';
import { learnSizeBound } from './size-bound.js';

/** What `without` can name. */
export const INGREDIENTS = {
  operations: Object.keys(OPERATIONS),
  kernels: Object.keys(KERNELS),
  settings: Object.keys(SETTINGS),
  arguments: ['null', 'booleans', 'input', 'resizable', 'argument-count', ...Object.keys(FLAWS)],
  variations: ['twin-views', 'results-as-constants', 'constants-in-recording', 'export-with-others'],
};

/** What all the sequences on a mode share. */
const shared = {};

async function prepare(GPU, mode) {
  const reference = new GPU({ mode });
  await learnSizeBound(reference);
  const adapter = mode === 'webgpu' ? await navigator.gpu.requestAdapter() : undefined;
  return {
    reference,
    rolls: await learnRolls(reference, STEPS),
    exportDevice: await adapter?.requestDevice(),
  };
}

function report(seed, mode, { played, error }) {
  const steps = played.map(
    (step) => `- ${OPERATIONS[step.operation].describe(step)}${step.inFlight ? ', left in flight' : ''}`,
  );
  const problem = error instanceof Mismatch ? `Wrong: ${error.message}` : `Threw: ${error}\n${error?.stack}`;
  return [`seed ${seed} on ${mode}`, ...steps, problem].join('\n');
}

/** Resolves to the names of the `operations` that ran, and the `failure` in words if there was one. */
export async function checkSeed({ GPU, mode, seed, without = [] }) {
  const setup = { GPU, mode, without, ...(await (shared[mode] ??= prepare(GPU, mode))) };
  const outcome = await playSeed(setup, seed);
  return {
    operations: outcome.played.map(({ operation }) => operation),
    failure: outcome.error && report(seed, mode, await shrink(setup, outcome)),
  };
}
