// Plain loops: a contender in every race, and the source of the values that the others must give.

export function javascript(workload, n, inputs) {
  const [first, ...rest] = workload.withIntegers?.(...inputs) ?? inputs;
  function loops() {
    let state = first;
    for (let step = 0; step < (workload.steps ?? 1); step++) state = workload.javascript(n, state, ...rest);
    return state;
  }
  return { ways: { loops } };
}
