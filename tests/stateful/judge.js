// Compares what happened with what should have.
//
// An outcome is `{ value }` or `{ error }`. An expectation has the right `value`, or the pattern of the right
// `error`, or both where either will do.

export class Mismatch extends Error {
  /** `claim` names what was checked. It is the same however the sequence is shrunk. */
  constructor(claim, expected, actual) {
    super(`${claim}\n  expected: ${expected}\n  actual:   ${actual}`);
    this.claim = claim;
  }
}

/** Nested plain arrays with the same numbers. */
export const plain = (value) =>
  Array.isArray(value) || ArrayBuffer.isView(value) ? Array.from(value, plain) : value;

// JSON drops the sign of zero, as the library may.
const show = (value) => JSON.stringify(plain(value));

export function outcomeOf(action) {
  try {
    return { value: action() };
  } catch (error) {
    return { error };
  }
}

export const outcomeOfPromise = (promise) =>
  promise.then(
    (value) => ({ value }),
    (error) => ({ error }),
  );

/** Throws a `Mismatch` unless the outcome is as expected. */
export function judge(claim, outcome, expectation) {
  const isRight =
    'error' in outcome
      ? outcome.error instanceof Error && expectation.error?.test(outcome.error.message)
      : 'value' in expectation && show(outcome.value) === show(expectation.value);
  if (isRight) return;
  const allowed = [
    'value' in expectation && show(expectation.value),
    expectation.error && `an error that matches ${expectation.error}`,
  ];
  const actual = 'error' in outcome ? String(outcome.error) : show(outcome.value);
  throw new Mismatch(claim, allowed.filter(Boolean).join(', or '), actual);
}

export const judgeValue = (claim, actual, value) => judge(claim, { value: actual }, { value });
