/// <reference path="../../data/embedded-scripts.d.ts" />
// One worker, of a browser or of Node.

import { worker as source } from 'embedded-scripts';
import { builtinModule } from '../optional-package';
import type { Order } from './protocol';

export interface Thread {
  postMessage(order: Order, transferred: ArrayBuffer[]): void;
  terminate(): unknown;
  /** Whether it keeps Node running. */
  ref?(): void;
  unref?(): void;
}

interface NodeThreads {
  Worker: new (
    source: string,
    options: object,
  ) => Thread & { on(event: string, listener: (value: never) => void): void };
}

type Listener<Value> = (value: Value) => void;

export function countCores(): number {
  const system = builtinModule('os') as { availableParallelism(): number } | undefined;
  return system?.availableParallelism() ?? globalThis.navigator?.hardwareConcurrency ?? 1;
}

function spawnInNode(
  { Worker }: NodeThreads,
  onAnswer: Listener<Uint8Array[]>,
  onEnd: Listener<string>,
): Thread {
  const thread = new Worker(`${source};script.serve(require("worker_threads").parentPort)`, {
    eval: true,
    execArgv: [],
  });
  thread.on('message', onAnswer);
  thread.on('error', (error: Error) => onEnd(error.message));
  thread.on('messageerror', (error: Error) => onEnd(error.message));
  thread.on('exit', () => onEnd('it was ended'));
  return thread;
}

function spawnInBrowser(onAnswer: Listener<Uint8Array[]>, onEnd: Listener<string>): Thread {
  // No event says that a worker was ended, but then it lets go of its locks.
  const lockName = globalThis.navigator.locks && crypto.randomUUID();
  const text = `${source};script.serve(self,${JSON.stringify(lockName)})`;
  const url = URL.createObjectURL(new Blob([text], { type: 'text/javascript' }));
  const thread = new Worker(url);
  thread.onmessage = ({ data }) => {
    thread.onmessage = (event) => onAnswer(event.data as Uint8Array[]);
    URL.revokeObjectURL(url);
    if (lockName) navigator.locks.request(lockName, () => onEnd('it was ended')).catch(() => undefined);
    onAnswer(data as Uint8Array[]);
  };
  thread.onerror = thread.onmessageerror = (event: Event) => {
    event.preventDefault();
    onEnd(
      (event as ErrorEvent).message || "the page's Content-Security-Policy may not allow worker-src blob:",
    );
  };
  return thread;
}

/** Its first answer says that it is ready. It may throw, or later call `onEnd` with why it will answer no more. */
export function spawn(onAnswer: Listener<Uint8Array[]>, onEnd: Listener<string>): Thread {
  const node = typeof Worker === 'undefined' && (builtinModule('worker_threads') as NodeThreads | undefined);
  return node ? spawnInNode(node, onAnswer, onEnd) : spawnInBrowser(onAnswer, onEnd);
}
