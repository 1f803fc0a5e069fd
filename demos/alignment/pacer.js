/** How long the page goes without a chance to paint, in milliseconds. */
const SLICE = 24;

// A timer would wait 4 ms, and a second in a hidden tab.
function nextTask() {
  const { port1, port2 } = new MessageChannel();
  port2.postMessage(null);
  return new Promise((resolve) => (port1.onmessage = resolve)).finally(() => port1.close());
}

/** Times a long job, and now and then lets the page paint and the user cancel. */
export class Pacer {
  #start = performance.now();
  #sliceStart = this.#start;

  constructor(signal, showProgress) {
    this.signal = signal;
    this.showProgress = showProgress;
  }

  /** Less the time that the page took for itself. */
  get elapsed() {
    return performance.now() - this.#start;
  }

  /** Throws once the job is cancelled. */
  pause = async (fraction) => {
    this.signal.throwIfAborted();
    if (performance.now() - this.#sliceStart < SLICE) return;
    const stopped = performance.now();
    this.showProgress(fraction);
    await nextTask();
    this.#sliceStart = performance.now();
    this.#start += this.#sliceStart - stopped;
    this.signal.throwIfAborted();
  };
}
