// What the pool and its workers say to each other, and how both read the tasks of native/runtime/tasks.h.

/** The first words of a task. */
export const LENGTH = 0;
export const EARLIER_TASKS = 1;
export const CREW = 2;
const READS = 3;

/** The counters of a job in shared memory, each on a cache line of its own. */
export const TAKEN = 0;
export const DONE = 16;

/** The worker takes tasks until none is left. */
export interface SharedOrder {
  modules: WebAssembly.Module[];
  tasks: Int32Array;
  counters: Int32Array;
  memory: WebAssembly.Memory;
  frame: number;
}

/** The worker runs one task in a memory of its own, and answers with the contents of its writes. */
export interface CopiedOrder {
  modules: WebAssembly.Module[];
  tasks: Int32Array;
  bytes: number;
  /** Empty if it has had them for an earlier task. */
  reads: Uint8Array[];
}

export type Order = SharedOrder | CopiedOrder;

const writesAt = (task: Int32Array) => READS + task[READS];
const listAt = (task: Int32Array, at: number) => task.subarray(at + 1, at + task[at]);

export const readsOf = (task: Int32Array): Int32Array => listAt(task, READS);
export const writesOf = (task: Int32Array): Int32Array => listAt(task, writesAt(task));
export const runsOf = (task: Int32Array): Int32Array => task.subarray(writesAt(task) + task[writesAt(task)]);

export const taskAt = (tasks: Int32Array, at: number): Int32Array =>
  tasks.subarray(at, at + tasks[at + LENGTH]);

export const copyOut = ({ buffer }: WebAssembly.Memory, regions: Int32Array): Uint8Array[] =>
  Array.from({ length: regions.length / 2 }, (_, i) =>
    new Uint8Array(buffer, regions[2 * i], regions[2 * i + 1]).slice(),
  );

export function copyIn({ buffer }: WebAssembly.Memory, regions: Int32Array, contents: Uint8Array[]): void {
  contents.forEach((bytes, i) => new Uint8Array(buffer).set(bytes, regions[2 * i]));
}

export const buffersOf = (contents: Uint8Array[]) => contents.map(({ buffer }) => buffer as ArrayBuffer);
