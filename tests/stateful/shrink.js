// Makes a failing sequence smaller, for as long as it fails in the same way.
import { playSteps } from './play.js';

const SHRINK_MS = 20_000;

const kindOf = (error) => error.claim ?? error.message?.slice(0, 16);

/** The step with one setting fewer, in each way. */
const plainer = ({ settings = {}, ...step }) =>
  Object.keys(settings)
    .filter((name) => name !== 'output')
    .map((name) => ({
      ...step,
      settings: Object.fromEntries(Object.entries(settings).filter(([other]) => other !== name)),
    }));

const awaited = ({ inFlight, ...step }) => (inFlight ? [step] : []);

/** Takes and resolves to `{ played, error }`. */
export async function shrink(setup, failure) {
  const deadline = Date.now() + SHRINK_MS;
  let smallest = failure;
  async function adopt(steps) {
    if (Date.now() > deadline) return false;
    const attempt = await playSteps(setup, steps);
    const failsAlike = attempt.error && kindOf(attempt.error) === kindOf(failure.error);
    if (failsAlike) smallest = attempt;
    return failsAlike;
  }

  for (let before; before !== smallest;) {
    before = smallest;
    for (let i = smallest.played.length - 1; i >= 0; i--) {
      if (i >= smallest.played.length || (await adopt(smallest.played.toSpliced(i, 1)))) continue;
      const simpler = [plainer, awaited].flatMap((change) => change(smallest.played[i]));
      for (const step of simpler) if (await adopt(smallest.played.with(i, step))) break;
    }
  }
  return smallest;
}
