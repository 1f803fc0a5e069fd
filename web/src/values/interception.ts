// Lets `combineKernels` and `createPipeline` see the kernel calls that a user's function makes.

/** `kernel` is the object behind the callable. */
type Interceptor<Target = never> = (kernel: Target, args: unknown[]) => unknown;

export let interceptor: Interceptor | undefined;
let recording = false;

/** Runs `body` with every call of a kernel handed to `handler` in its place, perhaps only to be recorded. */
export function intercepting<Target, Result>(
  handler: Interceptor<Target>,
  body: () => Result,
  records = false,
): Result {
  const outer = [interceptor, recording] as const;
  [interceptor, recording] = [handler, records];
  try {
    return body();
  } finally {
    [interceptor, recording] = outer;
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

export function refuseRecordedReduce(): void {
  if (recording) throw new Error('A pipeline cannot record kernel.reduce: call it outside');
}

export function refuseRecordedWrite(): void {
  if (recording) throw new Error('A pipeline cannot record a write into a device array: call it outside');
}
