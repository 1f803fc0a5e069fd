// Plays steps on a new GPU instance, as they are drawn from a seed or from a list.
import { seeded } from '../differential/random.js';
import { inspectArray } from './device-arrays.js';
import { isOpen, openDevice } from './device.js';
import { finish } from './operations/calls.js';
import { BASIC, GROUPS, OPERATIONS } from './operations/index.js';
import { inspectResults, settle } from './promises.js';
import { inspectTexture } from './textures.js';
import { Skip, World } from './world.js';

export const STEPS = 18;
const HUNG_MS = 60_000;

/** The first operations, each with any wish for its `draw`. Left to chance, few results would become constants. */
function drawOpening(world, random) {
  const arrays = [['host-array'], ['device-array']];
  const recording = [['create-pipeline'], ['run-pipeline']];
  if (!world.allows('pipeline') || random.chance(0.8))
    return [...arrays, ['create'], ...(random.chance(0.5) ? [['create']] : []), ...recording];
  const producer = { among: ['scale', 'difference'], settings: { output: [3], pipeline: true } };
  return [...arrays, ['create', producer], ['call'], ['create', { among: ['weigh'] }], ...recording];
}

/** Draws each step once the one before it has run, until `played` is long enough. */
function* drawSteps(seed, world, played) {
  const random = seeded(seed);
  const groups = GROUPS.filter(([chance]) => random.chance(chance)).map(([, group]) => group);
  const choices = Object.entries(Object.assign({}, BASIC, ...groups))
    .filter(([name, { needs }]) => world.allows(name) && world.allows(needs))
    .map(([name, { weight }]) => [weight, name]);
  const opening = drawOpening(world, random).filter(([name]) =>
    choices.some(([, choice]) => choice === name),
  );
  const chanceOfFlight = world.isWebGPU && random.pick([0.3, 0.7, 0.95]);
  for (let turn = 0; turn < 10 * STEPS && played.length < STEPS; turn++) {
    const [operation, wish] = opening[turn] ?? [random.weighted(choices)];
    try {
      const { draw, mayFly } = OPERATIONS[operation];
      const step = { operation, ...draw(world, random, wish) };
      if (chanceOfFlight && mayFly?.(world, step) && random.chance(chanceOfFlight)) step.inFlight = true;
      yield step;
    } catch (error) {
      if (!(error instanceof Skip)) throw error;
    }
  }
}

async function inspectEverything(world) {
  await settle(world);
  if (world.abandoned.length > 0) await finish(world);
  for (const texture of world.textures)
    if (texture.real && !texture.isRetired) inspectTexture(world, texture, true);
  for (const storage of world.storages) if (!storage.isRetired) inspectArray(world, storage.whole, true);
  for (const array of world.all('device')) inspectArray(world, array, true);
  await settle(world);
  inspectResults(world);
  await Promise.all(world.freshCalls.map(async (call) => call()));
}

async function playIn(world, steps, played) {
  // So that a seed starts alike, whether or not the one before it lost the device.
  if (world.isWebGPU && !isOpen(world.reference)) await openDevice(world.reference);
  for (const drawn of steps) {
    // A copy, since `run` may decide to await it after all.
    const step = { ...drawn };
    played.push(step);
    try {
      // Awaiting only where a step does keeps several calls in flight within one task.
      const promise = OPERATIONS[step.operation].run(world, step);
      if (promise) await promise;
    } catch (error) {
      if (!(error instanceof Skip)) throw error;
      played.pop();
    }
  }
  await inspectEverything(world);
}

/** Resolves to the steps that were `played`, and the `error` that ended them if one did. */
async function play(setup, stepsFor) {
  const world = new World(setup);
  const played = [];
  let timer;
  const hung = new Promise((_, reject) => {
    timer = setTimeout(reject, HUNG_MS, new Error('A promise never settled'));
  });
  try {
    await Promise.race([playIn(world, stepsFor(world, played), played), hung]);
    return { played };
  } catch (error) {
    return { played, error };
  } finally {
    await Promise.race([world.gpu.destroy(), hung.catch(() => {})]);
    clearTimeout(timer);
  }
}

export const playSeed = (setup, seed) => play(setup, (world, played) => drawSteps(seed, world, played));

export const playSteps = (setup, steps) => play(setup, () => steps);
