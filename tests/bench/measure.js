// Times one workload in a page.
import { agrees, expectedValues } from './agreement.js';
import { median, sample, warmUp } from './timing.js';
import { sizeAt } from './workloads/index.js';

const messageOf = (error) => String(error?.message ?? error);

/** Checks and warms up each of `ways`. Returns the quickest as `{ way, run }`, and what went wrong with any. */
async function tryWays(ways, isRight, calls) {
  const trials = [];
  const failures = [];
  for (const [way, run] of Object.entries(ways)) {
    try {
      if (!isRight(await run())) throw new Error('wrong values');
      trials.push({ way, run, ms: await warmUp(run, calls) });
    } catch (error) {
      failures.push(`${way}: ${messageOf(error)}`);
    }
  }
  return { quickest: trials.sort((a, b) => a.ms - b.ms)[0], failures };
}

/**
 * Checks each contender against plain JavaScript and warms it up, then times them turn about.
 * Returns, by name, `{ ms, way }`: the median, and which of the contender's ways was timed. If a way threw or gave
 * wrong values there is a `failure` too, and if they all did there is nothing else. One that has no entry is left out.
 */
export async function measure(workload, contenders, { scale, runs }) {
  const n = sizeAt(workload, scale);
  const inputs = workload.inputs(n);
  const calls = workload.calls?.(n);
  const expected = expectedValues(workload, n, inputs);
  const isRight = (values) => agrees(values, expected, workload);
  const results = {};
  const racers = [];
  const ends = [];

  for (const [name, prepare] of Object.entries(contenders)) {
    try {
      const entry = await prepare(workload, n, inputs);
      if (!entry) continue;
      ends.push(entry.end);
      const { quickest, failures } = await tryWays(entry.ways, isRight, calls);
      results[name] = failures.length > 0 ? { failure: failures.join('; ') } : {};
      if (quickest) racers.push({ ...quickest, name, times: [] });
    } catch (error) {
      results[name] = { failure: messageOf(error) };
    }
  }

  for (let turn = 0; turn < runs; turn++) {
    for (const { run, times } of racers) times.push(await sample(run, calls));
  }
  for (const { name, way, times } of racers) Object.assign(results[name], { ms: median(times), way });
  for (const end of ends) await end?.();
  return results;
}
