// Lets `combineKernels` and `createPipeline` see the kernel calls that a user's function makes.

/** `kernel` is the object behind the callable. */
type Interceptor<Target = never> = (kernel: Target, args: unknown[]) => unknown;

export let interceptor: Interceptor | undefined;

/** Runs `body` with every call of a kernel handed to `handler` in its place. */
export function intercepting<Target, Result>(handler: Interceptor<Target>, body: () => Result): Result {
  const outer = interceptor;
  interceptor = handler;
  try {
    return body();
  } finally {
    interceptor = outer;
  }
}

/** Within a combined kernel on WebGPU: all that its own promise waits for. */
export let gathered: unknown[] | undefined;

export function gathering<Result>(promises: unknown[], body: () => Result): Result {
  const outer = gathered;
  gathered = promises;
  try {
    return body();
  } finally {
    gathered = outer;
  }
}
