// Times one way of doing one of the alignment benchmark's jobs, in a page.
import { codesOf } from '../../demos/alignment/scoring.js';
import { JOBS } from './alignment-jobs.js';
import { median, sample, warmUp } from './timing.js';

const BACKENDS = { webgl2: 'WebGL2', webgpu: 'WebGPU', cpu: 'CPU' };

/** The plain loop, with which the others are compared, and then each of Lockstep's ways on each backend. */
export function contendersOf(job) {
  const ours = Object.entries(JOBS[job].ways).flatMap(([way, { modes = Object.keys(BACKENDS) }]) =>
    modes.map((mode) => ({ name: `${way}, ${BACKENDS[mode]}`, way, mode })),
  );
  return [{ name: 'Plain JavaScript' }, ...ours];
}

function isSame(got, want) {
  if (typeof want === 'number') return got === want;
  return got?.length === want.length && want.every((item, i) => isSame(got[i], item));
}

/** The median time of `runs` runs, after a warm-up. Each result must be the plain loop's. */
export async function measureAlignment(job, { name, way, mode }, { length, runs }) {
  const { sequences, plain, ways } = JOBS[job];
  const codes = sequences(length).map(codesOf);
  const gpu = mode && new globalThis.GPU({ mode });
  const run = gpu ? ways[way].prepare(gpu, codes) : plain;
  const expected = plain(...codes);
  let result;
  const work = async () => (result = await run(...codes));

  await warmUp(work);
  const times = [];
  while (times.length < runs) {
    times.push(await sample(work));
    if (!isSame(result, expected)) throw new Error(`${name} does not agree with the plain loop on "${job}".`);
  }
  await gpu?.destroy();
  return median(times);
}
