// Assertions that work in any page, worker or Node process.

export const isList = (value) => Array.isArray(value) || ArrayBuffer.isView(value);

function show(value) {
  if (isList(value)) return `a list of ${value.length}`;
  return typeof value === 'string' ? JSON.stringify(value) : String(value);
}

function isClose(actual, expected, tolerance) {
  if (actual === expected || Object.is(actual, expected)) return true;
  if (typeof actual !== 'number' || !Number.isFinite(expected)) return false;
  return Math.abs(actual - expected) <= tolerance * Math.max(1, Math.abs(expected));
}

function compare(actual, expected, tolerance, path) {
  const differ = () => new Error(`${path} is ${show(actual)}, but should be ${show(expected)}`);
  if (isList(expected)) {
    if (!isList(actual) || actual.length !== expected.length) throw differ();
    for (let i = 0; i < expected.length; i++) {
      if (actual[i] !== expected[i]) compare(actual[i], expected[i], tolerance, `${path}[${i}]`);
    }
  } else if (expected instanceof RegExp) {
    if (typeof actual !== 'string' || !expected.test(actual)) throw differ();
  } else if (expected?.constructor === Object) {
    if (actual === null || actual === undefined) throw differ();
    for (const key of Object.keys(expected)) compare(actual[key], expected[key], tolerance, `${path}.${key}`);
  } else if (!isClose(actual, expected, tolerance)) {
    throw differ();
  }
}

/**
 * Throws unless `actual` matches `expected`: lists of any type by their elements, a plain object by the keys
 * that it has, a string by a RegExp, and numbers to within `tolerance` (relative, or absolute below 1).
 */
export function expect(actual, expected, tolerance = 0) {
  compare(actual, expected, tolerance, 'result');
}

/** Returns the Error that `action` throws, which must match `pattern`. If `action` is async, await this. */
export function expectError(action, pattern) {
  const accepted = () => {
    throw new Error(`nothing was thrown, but an Error matching ${pattern} should be`);
  };
  const refused = (error) => {
    if (error instanceof Error && pattern.test(error.message)) return error;
    throw new Error(`an Error matching ${pattern} should be thrown, not: ${error}`, { cause: error });
  };
  let outcome;
  try {
    outcome = action();
  } catch (error) {
    return refused(error);
  }
  return outcome instanceof Promise ? outcome.then(accepted, refused) : accepted();
}

/** An `expectError` whose `requireAllAwaited()` throws if a promise that it returned was dropped. */
export function watchedExpectError() {
  const dropped = new Map();
  function watched(action, pattern) {
    const outcome = expectError(action, pattern);
    if (!(outcome instanceof Promise)) return outcome;
    dropped.set(outcome, pattern);
    outcome.catch(() => {});
    // Not the promise itself, whose `then` an `await` does not call.
    return { then: (...handlers) => (dropped.delete(outcome), outcome.then(...handlers)) };
  }
  watched.requireAllAwaited = () => {
    if (dropped.size > 0)
      throw new Error(`expectError was not awaited for ${[...dropped.values()].join(', ')}`);
  };
  return watched;
}
