// Whether a contender's values are those of the plain loops.
import { flatten } from './data.js';
import { javascript } from './libraries/javascript.js';

const TOLERANCE = 1e-3;

export const expectedValues = (workload, n, inputs) => flatten(javascript(workload, n, inputs).ways.loops());

export function agrees(result, expected, { outliers = 0 }) {
  const actual = flatten(result);
  let wrong = 0;
  expected.forEach((value, i) => {
    if (!(Math.abs(actual[i] - value) <= TOLERANCE * Math.max(1, Math.abs(value)))) wrong++;
  });
  return actual.length === expected.length && wrong <= outliers * expected.length;
}
