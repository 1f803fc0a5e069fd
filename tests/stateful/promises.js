// Results that come at once or later, and results that must stay as they came.
import { judge, judgeValue, Mismatch, outcomeOf, outcomeOfPromise } from './judge.js';

/** The promises of calls that a sequence leaves alone on purpose. Their rejections are no fault of the library's. */
export const abandonedPromises = new WeakSet();

const isPromise = (value) => typeof value?.then === 'function';

/** Goes on with a value at once, and with a promise once it has resolved. */
export const andThen = (value, next) => (isPromise(value) ? value.then(next) : next(value));

/** The outcome of `action`, or if `isAsync` a promise of it. To answer in the other way is a fault. */
export function answerOf(claim, action, isAsync) {
  const outcome = outcomeOf(action);
  if (isPromise(outcome.value) === isAsync) return isAsync ? outcomeOfPromise(outcome.value) : outcome;
  const atOnce = 'error' in outcome ? `it threw ${outcome.error}` : 'an answer at once';
  throw new Mismatch(`the timing of ${claim}`, ...(isAsync ? ['a promise', atOnce] : [atOnce, 'a promise']));
}

/**
 * Does `action` and judges its answer. Returns a promise only if the step must wait for that.
 *
 *   isAsync   the answer must be a promise. By default it must on WebGPU, and nowhere else
 *   inFlight  a promise is left in flight while the sequence goes on, for `settle` to judge
 *   view      makes what is judged of the value
 *   accept    gets the value once it has been judged right
 *   onError   is called if there is an error instead
 */
export function ask(world, claim, action, expectation, options = {}) {
  const { isAsync = world.isWebGPU, inFlight, view = (value) => value, accept, onError } = options;
  function take(outcome, expected) {
    if ('error' in outcome) {
      onError?.();
      return judge(claim, outcome, expected);
    }
    judge(claim, { value: view(outcome.value) }, expected);
    accept?.(outcome.value);
  }
  const answer = answerOf(claim, action, isAsync);
  if (!isAsync || !inFlight) return andThen(answer, (outcome) => take(outcome, expectation));
  world.pending.push({ answer, expectation, take });
}

/** Asks for a result that is the caller's own, and notes it to be judged again at the end. */
export const receive = (world, claim, action, expectation, options) =>
  ask(world, claim, action, expectation, {
    ...options,
    accept(real) {
      world.results.push({ claim, real, value: expectation.value });
      options?.accept?.();
    },
  });

/** For what gives a promise on every backend, and is not waited for. */
export const LATER = { isAsync: true, inFlight: true };

/** What a call was to write is in doubt from when the device finds its fault until it rejects, so it is awaited. */
export function awaitIfFaulty(step, { isRunTimeFault }) {
  if (isRunTimeFault) delete step.inFlight;
}

export async function settle(world) {
  for (const { answer, expectation, take } of world.pending.splice(0)) take(await answer, expectation);
}

export function inspectResults(world) {
  for (const { claim, real, value } of world.results) judgeValue(`${claim}, at the end`, real, value);
}
