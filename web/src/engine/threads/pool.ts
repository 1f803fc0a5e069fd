// Workers, which are started as they are needed and ended when they have long been idle.

import { buffersOf, type Order } from './protocol';
import { spawn, type Thread } from './spawn';

const IDLE_MILLISECONDS = 10000;

export interface Helper {
  /** From 0, and less than the pool's size. */
  readonly number: number;
  /** One order at a time. If the pool breaks, the promise never settles. */
  ask(order: Order): Promise<Uint8Array[]>;
}

export class Pool {
  /** Whether any worker has said that it is ready. */
  hasWorked = false;

  readonly #threads: Thread[] = [];
  readonly #idle: Helper[] = [];
  readonly #waiting: ((helper: Helper) => void)[] = [];
  #isEnded = false;
  #retirement: ReturnType<typeof setTimeout> | undefined;

  /** `onEnd` is called once: with a reason if a worker failed, and else when the pool retires. */
  constructor(
    readonly size: number,
    readonly onEnd: (reason?: string) => void,
  ) {}

  /** Gives `work` a worker to itself, as soon as one is free. */
  async use(work: (helper: Helper) => Promise<void>): Promise<void> {
    clearTimeout(this.#retirement);
    const helper =
      this.#idle.pop() ??
      (await new Promise<Helper>((resolve) => {
        this.#waiting.push(resolve);
        if (this.#threads.length < this.size) this.#hire();
      }));
    this.#threads[helper.number].ref?.();
    await work(helper).catch((error: Error) => this.#end(error.message));
    this.#offer(helper);
  }

  #hire(): void {
    if (this.#isEnded) return;
    let thread: Thread;
    let onAnswer: (contents: Uint8Array[]) => void = () => {
      this.hasWorked = true;
      this.#offer(helper);
    };
    const helper: Helper = {
      number: this.#threads.length,
      ask: (order) =>
        new Promise((resolve) => {
          onAnswer = resolve;
          thread.postMessage(order, 'reads' in order ? buffersOf(order.reads) : []);
        }),
    };
    try {
      thread = spawn(
        (contents) => this.#isEnded || onAnswer(contents),
        (reason) => this.#end(reason),
      );
      this.#threads.push(thread);
    } catch (error) {
      // Later, so that the core is not entered again from within.
      queueMicrotask(() => this.#end((error as Error).message));
    }
  }

  #offer(helper: Helper): void {
    if (this.#isEnded) return;
    const take = this.#waiting.shift();
    if (take) return take(helper);
    this.#threads[helper.number].unref?.();
    if (this.#idle.push(helper) < this.#threads.length) return;
    this.#retirement = setTimeout(() => this.#end(), IDLE_MILLISECONDS);
    // Node's timers are objects, and keep the process alive unless told not to.
    (Object(this.#retirement) as Partial<Thread>).unref?.();
  }

  #end(reason?: string): void {
    if (this.#isEnded) return;
    this.#isEnded = true;
    for (const thread of this.#threads) thread.terminate();
    this.onEnd(reason);
  }
}
