// What each worker runs. The build turns it into text.

import { entryOf, type Run } from '../../data/modules';
import {
  buffersOf,
  type CopiedOrder,
  copyIn,
  copyOut,
  DONE,
  EARLIER_TASKS,
  LENGTH,
  type Order,
  readsOf,
  runsOf,
  type SharedOrder,
  TAKEN,
  taskAt,
  writesOf,
} from './protocol';

const PAGE_BYTES = 1 << 16;

/** A stage may end within microseconds, and to be woken takes tens of them. */
const LOOKS_BEFORE_SLEEP = 20000;

function runnerOf(modules: WebAssembly.Module[], memory: WebAssembly.Memory, frame: number) {
  const params = new Int32Array(memory.buffer, frame);
  const entries: Run[] = [];
  return (task: Int32Array) => {
    const runs = runsOf(task);
    for (let at = 0; at < runs.length; at += 6 + runs[at + 5]) {
      for (let i = 0; i < runs[at + 5]; i++) params[i] = runs[at + 6 + i];
      entries[runs[at]] ??= entryOf(modules[runs[at]], memory);
      entries[runs[at]](runs[at + 1], runs[at + 2], runs[at + 3], runs[at + 4], frame);
    }
  };
}

// Tasks are taken in order, so one that is waited for is in another worker's hands.
function takeTasks({ modules, tasks, counters, memory, frame }: SharedOrder): Uint8Array[] {
  const run = runnerOf(modules, memory, frame);
  for (let index = 0, at = 0; ;) {
    for (const taken = Atomics.add(counters, TAKEN, 1); index < taken && at < tasks.length; index++)
      at += tasks[at + LENGTH];
    if (at === tasks.length) return [];
    for (let looks = 0, done; (done = Atomics.load(counters, DONE)) < tasks[at + EARLIER_TASKS];)
      if (++looks > LOOKS_BEFORE_SLEEP) Atomics.wait(counters, DONE, done);
    run(taskAt(tasks, at));
    Atomics.add(counters, DONE, 1);
    Atomics.notify(counters, DONE);
  }
}

let ownMemory: WebAssembly.Memory | undefined;

function runCopied({ modules, tasks: task, bytes, reads }: CopiedOrder): Uint8Array[] {
  if (!ownMemory || ownMemory.buffer.byteLength < bytes)
    ownMemory = new WebAssembly.Memory({ initial: bytes / PAGE_BYTES });
  copyIn(ownMemory, readsOf(task), reads);
  runnerOf(modules, ownMemory, 0)(task);
  return copyOut(ownMemory, writesOf(task));
}

/** Answers every order on `port`. Its first message says that it is ready. */
export function serve(port: MessagePort, lockName?: string): void {
  port.onmessage = ({ data: order }: MessageEvent<Order>) => {
    const contents = 'counters' in order ? takeTasks(order) : runCopied(order);
    port.postMessage(contents, buffersOf(contents));
  };
  const reportForEver = () => new Promise(() => port.postMessage([]));
  void (lockName ? navigator.locks.request(lockName, reportForEver).catch(reportForEver) : reportForEver());
}
