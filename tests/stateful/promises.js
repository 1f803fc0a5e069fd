// Results that come later, and results that must stay as they came.
import { judge, judgeValue, outcomeOfPromise } from './judge.js';

/** The promises of calls that a sequence leaves alone on purpose. Their rejections are no fault of the library's. */
export const abandonedPromises = new WeakSet();

/** Judges a result that is the caller's own, and notes it to be judged again at the end. */
export function receive(world, claim, outcome, expectation) {
  judge(claim, outcome, expectation);
  if ('value' in outcome) world.results.push({ claim, real: outcome.value, value: expectation.value });
}

/** Leaves the promise in flight while the sequence goes on. */
export function receiveLater(world, claim, promise, expectation) {
  world.pending.push({ claim, outcome: outcomeOfPromise(promise), expectation });
}

export async function settle(world) {
  for (const { claim, outcome, expectation } of world.pending.splice(0))
    receive(world, claim, await outcome, expectation);
}

export function inspectResults(world) {
  for (const { claim, real, value } of world.results) judgeValue(`${claim}, at the end`, real, value);
}
