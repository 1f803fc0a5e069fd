// Plain loops: a contender in every race, and the source of the values that the others must give.
import { passesOf } from './passes.js';

export function javascript(workload, n, inputs) {
  const [first, ...rest] = workload.withIntegers?.(...inputs) ?? inputs;
  const passes = passesOf(workload, n) ?? [[]];
  function loops() {
    let state = first;
    for (const more of passes) state = workload.javascript(n, state, ...rest, ...more);
    return state;
  }
  return { ways: { loops } };
}
