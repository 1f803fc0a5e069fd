// The asynchronous calls of one instance: those that are under way, and those whose failure nobody has seen.

/** A promise that knows whether anyone has asked for its outcome. `await` asks through `then`, as it is a subclass. */
class WatchedPromise<Result> extends Promise<Result> {
  static override readonly [Symbol.species] = Promise;

  isAwaited = false;

  override then<Fulfilled = Result, Rejected = never>(
    onFulfilled?: ((value: Result) => Fulfilled | PromiseLike<Fulfilled>) | null,
    onRejected?: ((reason: unknown) => Rejected | PromiseLike<Rejected>) | null,
  ): Promise<Fulfilled | Rejected> {
    this.isAwaited = true;
    return super.then(onFulfilled, onRejected);
  }

  /** Its failure is no longer an unhandled rejection. */
  silence(): void {
    void super.then(undefined, () => undefined);
  }
}

/** Each has been reported as an unhandled rejection, so the later ones can go. */
const MOST_FAILURES_KEPT = 64;

export class AwaitedCalls {
  /** In the order of the calls, each with the promise of its work. */
  readonly #calls = new Map<WatchedPromise<unknown>, Promise<unknown>>();
  readonly #failed = new Set<WatchedPromise<unknown>>();

  /** Gives the promise for the caller. `start` runs at once, and what it throws rejects that promise. */
  track<Result>(start: () => Result | Promise<Result>): Promise<Result> {
    const work = new Promise<Result>((resolve) => resolve(start()));
    const call = new WatchedPromise<Result>((resolve, reject) => work.then(resolve, reject));
    this.#calls.set(call, work);
    work.then(
      () => this.#forget(call),
      () => this.#noteFailure(call),
    );
    return call;
  }

  /** Settles once the calls so far have. */
  async allSettled(): Promise<void> {
    await Promise.allSettled(this.#calls.values());
  }

  /** The same, but it rejects with the first failure that nobody awaited. Each is reported once. */
  async finish(): Promise<void> {
    const calls = [...this.#calls];
    for (const [call] of calls) call.silence();
    const outcomes = await Promise.allSettled(calls.map(([, work]) => work));
    const unseen = outcomes.filter((_, i) => this.#forget(calls[i][0]) && !calls[i][0].isAwaited);
    for (const outcome of unseen) if (outcome.status === 'rejected') throw outcome.reason;
  }

  #noteFailure(call: WatchedPromise<unknown>): void {
    this.#failed.add(call);
    for (const failed of this.#failed) if (failed.isAwaited) this.#forget(failed);
    if (this.#failed.size > MOST_FAILURES_KEPT) this.#forget(call);
  }

  #forget(call: WatchedPromise<unknown>): boolean {
    this.#failed.delete(call);
    return this.#calls.delete(call);
  }
}
