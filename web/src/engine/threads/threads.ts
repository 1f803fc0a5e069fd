// Runs the CPU's jobs (native/cpu/job.h) on the pool.

import { type Helper, Pool } from './pool';
import { copyIn, copyOut, CREW, DONE, EARLIER_TASKS, readsOf, taskAt, writesOf } from './protocol';
import { countCores } from './spawn';

export interface Work {
  tasks: Int32Array;
  modules: WebAssembly.Module[];
  /** Where the workers' frames start. It is 0 unless the memory is shared. */
  frames: number;
  frameBytes: number;
  memory(): WebAssembly.Memory;
  /** Moves the core to a copy of the memory. */
  leaveMemory(): void;
}

export interface Job {
  /** It never rejects, and settles after those of earlier jobs. */
  settled: Promise<unknown>;
  /** False if no worker could be started. Throws if one failed. */
  hasRun(): boolean;
}

function stagesOf(tasks: Int32Array): Int32Array[][] {
  const stages: Int32Array[][] = [];
  for (let at = 0, index = 0; at < tasks.length; index++) {
    const task = taskAt(tasks, at);
    if (task[EARLIER_TASKS] === index) stages.push([]);
    stages[stages.length - 1].push(task);
    at += task.length;
  }
  return stages;
}

/** Settles when `work` first gives true. Workers that were busy until then are not waited for. */
const withCrew = (pool: Pool, crew: number, work: (helper: Helper) => Promise<boolean>) =>
  new Promise<void>((resolve) => {
    for (let i = 0; i < crew; i++) void pool.use(async (helper) => void ((await work(helper)) && resolve()));
  });

function runShared(pool: Pool, { tasks: given, modules, frames, frameBytes, memory }: Work): Promise<void> {
  const all = stagesOf(given).flat();
  const [tasks, counters] = [given.length, 2 * DONE].map(
    (length) => new Int32Array(new SharedArrayBuffer(4 * length)),
  );
  tasks.set(given);
  const isDone = () => Atomics.load(counters, DONE) === all.length;
  const crew = all.reduce((most, task) => Math.max(most, task[CREW]), 1);
  return withCrew(pool, crew, async ({ number, ask }) => {
    if (!isDone())
      await ask({ modules, tasks, counters, memory: memory(), frame: frames + number * frameBytes });
    return isDone();
  });
}

async function runCopied(pool: Pool, { tasks, modules, memory }: Work): Promise<void> {
  const bytes = memory().buffer.byteLength;
  for (const stage of stagesOf(tasks)) {
    let left = stage.length;
    await withCrew(pool, stage[0][CREW], async ({ ask }) => {
      for (let task, isFirst = true; (task = stage.shift()); isFirst = false, left--) {
        const reads = isFirst ? copyOut(memory(), readsOf(task)) : [];
        const contents = await ask({ modules, tasks: task.slice(), bytes, reads });
        copyIn(memory(), writesOf(task), contents);
      }
      return left === 0;
    });
  }
}

let cores: number | undefined;
let pool: Pool | undefined;
let latest: Promise<unknown> | undefined;

/** For each job under way, what ends it when the pool breaks. */
const abandoners = new Map<(reason: string) => void, Work>();

function endPool(reason?: string): void {
  if (reason && !pool?.hasWorked)
    threads.refusal = `the CPU has one thread here, as a worker did not start: ${reason}`;
  // A worker that is told to end may run on for a while, and must not write to memory that is used again.
  const shared = [...abandoners.values()].find(({ frames }) => frames > 0);
  for (const abandon of abandoners.keys()) abandon(reason as string);
  pool = undefined;
  if (!threads.refusal) shared?.leaveMemory();
}

export const threads = {
  /** Why there are no workers here, once that is known. */
  refusal: null as string | null,

  /** How many jobs have been given to workers. */
  jobCount: 0,

  get cores(): number {
    return (cores ??= countCores());
  },

  get mayShare(): boolean {
    return typeof SharedArrayBuffer === 'function' && globalThis.crossOriginIsolated !== false;
  },

  /** How many a submission may use. */
  countFor: (most: number | null): number =>
    threads.refusal ? 0 : Math.min(most ?? Infinity, threads.cores),

  start(work: Work): Job {
    let hasRun = () => true;
    const ended = new Promise<void>((resolve) => {
      if (work.tasks.length === 0) return resolve();
      const end = (outcome: () => boolean) => {
        if (abandoners.delete(abandon)) hasRun = outcome;
        resolve();
      };
      const fail = (reason: string) => (): never => {
        throw new Error(`A worker thread failed, and this call with it: ${reason}`);
      };
      const abandon = (reason: string) => end(threads.refusal ? () => false : fail(reason));
      hasRun = fail('the GPU instance was destroyed first');
      abandoners.set(abandon, work);
      threads.jobCount++;
      pool ??= new Pool(threads.cores, endPool);
      void (work.frames > 0 ? runShared : runCopied)(pool, work).then(() => end(() => true));
    });
    latest = Promise.all([latest, ended]).then(() => undefined);
    return { settled: latest, hasRun: () => hasRun() };
  },
};
