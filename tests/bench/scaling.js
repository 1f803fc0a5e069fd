// Checks that Lockstep's time and memory grow no faster than the job.
import { watchMemory } from './watch-memory.js';
import { WORKLOADS, runsIn, sizeAt } from './workloads/index.js';

const GROWTH = 10;
// Caches, padding and a noisy clock move the figures, but not by the factor that a worse complexity would.
const ALLOWED = { time: 2 * GROWTH, memory: 1.25 * GROWTH };
const SMALLEST_MEMORY = 2 ** 20;
const TITLES = { webgpu: 'WebGPU', webgl2: 'WebGL2', cpu: 'CPU' };

async function costInPage({ index, mode, options }) {
  const { RACES } = await import('/tests/bench/contenders.js');
  const { measure } = await import('/tests/bench/measure.js');
  const { WORKLOADS } = await import('/tests/bench/workloads/index.js');
  await new GPU({ mode }).destroy();
  const idle = globalThis.memory.peak();
  const { Lockstep } = await measure(
    WORKLOADS[index],
    { Lockstep: RACES[mode].contenders.Lockstep },
    options,
  );
  if (Lockstep.failure) throw new Error(Lockstep.failure);
  return { ms: Lockstep.ms, bytes: globalThis.memory.peak() - idle };
}

/**
 * Returns the rows of a table, the heading first, and whether every figure is within bounds.
 * Returns undefined if none of the `raced` modes is one that is checked.
 */
export async function checkScaling(page, workloads, raced, { scale, runs }) {
  const modes = raced.filter((mode) => mode in TITLES);
  if (modes.length === 0) return undefined;
  await page.addInitScript(watchMemory);
  async function cost(workload, mode, scale) {
    await page.reload();
    return page.evaluate(costInPage, { index: WORKLOADS.indexOf(workload), mode, options: { scale, runs } });
  }

  const headings = modes.flatMap((mode) => [`${TITLES[mode]} time`, `${TITLES[mode]} memory`]);
  const rows = [['Workload', 'n', ...headings]];
  let ok = true;
  for (const workload of workloads) {
    const row = [workload.name, `${sizeAt(workload, scale)} to ${sizeAt(workload, scale * GROWTH)}`];
    for (const mode of modes) {
      if (!runsIn(workload, mode)) {
        row.push('–', '–');
        continue;
      }
      const [small, large] = [await cost(workload, mode, scale), await cost(workload, mode, scale * GROWTH)];
      const time = large.ms / small.ms;
      const memory = Math.max(large.bytes, SMALLEST_MEMORY) / Math.max(small.bytes, SMALLEST_MEMORY);
      ok &&= time <= ALLOWED.time && memory <= ALLOWED.memory;
      row.push(`${time.toFixed(1)}×`, `${memory.toFixed(1)}× (${(large.bytes / 2 ** 20).toFixed(0)} MiB)`);
    }
    console.log(row.join('  '));
    rows.push(row);
  }
  return { rows, ok };
}
