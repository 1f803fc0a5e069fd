// Times one workload in a page.
import { javascript } from './contenders.js';
import { flatten } from './data.js';
import { sizeAt } from './workloads/index.js';

const TOLERANCE = 1e-3;

function agrees(result, expected, { outliers = 0 }) {
  const actual = flatten(result);
  let wrong = 0;
  expected.forEach((value, i) => {
    if (!(Math.abs(actual[i] - value) <= TOLERANCE * Math.max(1, Math.abs(value)))) wrong++;
  });
  return actual.length === expected.length && wrong <= outliers * expected.length;
}

function time({ run }, calls) {
  const start = performance.now();
  for (let call = 0; call < calls; call++) run();
  // A browser's clock is coarse, and a ratio must stay finite.
  return Math.max(performance.now() - start, 0.1);
}

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];
const letPagePaint = () => new Promise((resolve) => setTimeout(resolve));

/**
 * Checks each contender against plain JavaScript, which also warms it up, then times them turn about.
 * Returns, by name, `{ ms }` (the median) or `{ failure }`. One that lacks the operation is left out.
 */
export async function measure(workload, contenders, { scale, runs }) {
  const n = sizeAt(workload, scale);
  const inputs = workload.inputs(n);
  const expected = flatten(javascript(workload, n, inputs).run());
  const results = {};
  const jobs = [];

  for (const [name, prepare] of Object.entries(contenders)) {
    let job;
    try {
      job = await prepare(workload, n, inputs);
      if (job && !agrees(job.run(), expected, workload)) throw new Error('wrong values');
      if (job) jobs.push({ ...job, name, times: [] });
    } catch (error) {
      results[name] = { failure: String(error?.message ?? error) };
      await job?.end?.();
    }
    await letPagePaint();
  }

  for (let run = 0; run < runs; run++) {
    for (const job of jobs) {
      job.times.push(time(job, workload.calls?.(n) ?? 1));
      await letPagePaint();
    }
  }
  for (const { name, times, end } of jobs) {
    results[name] = { ms: median(times) };
    await end?.();
  }
  return results;
}
