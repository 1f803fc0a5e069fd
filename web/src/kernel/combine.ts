import { isObject, refuse } from '../values/checks';
import { isHostResult } from '../values/host-result';
import { Texture } from '../values/texture';
import type { AnyFunction } from '../values/types';
import { GLKernel } from './gl-kernel';
import { gathered, gathering, intercepting, interceptor } from '../values/interception';
import { Kernel } from './kernel';
import { QueuingKernel } from './queuing-kernel';

type Result = Pick<Texture, 'clone' | 'toArray' | 'delete'>;

const isResult = (value: unknown): value is Result => value instanceof Texture || isHostResult(value);

/** Applies `change` to a pipeline result, or to each one in a kernel map's result or in a list. */
function mapResults(value: unknown, change: (result: Result) => unknown): unknown {
  if (isResult(value)) return change(value);
  if (!isObject(value) || ArrayBuffer.isView(value) || !Object.values(value).some(isResult)) return value;
  if (Array.isArray(value)) return value.map((item) => mapResults(item, change));
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, mapResults(item, change)]));
}

/** On the CPU a pipeline result is plain arrays already. */
const readBack = (result: Result) => (result instanceof Texture ? result.toArray() : result);

/** Runs the function of a combined kernel, and gives what it returned with each result `read`. */
function runKeeping(kernels: Kernel[], run: () => unknown, read: (result: Result) => unknown): unknown {
  const invoke = (kernel: Kernel, args: unknown[]) => {
    if (!(kernel instanceof QueuingKernel) || !(kernel.pipeline || kernel.graphical))
      return kernel.invoke(args);
    const { result, confirmed } = kernel.queue(args);
    gathered?.push(confirmed);
    return result;
  };
  // A kernel overwrites its last result, which `add(add(a, b), add(c, d))` still needs.
  const snapshots: Result[] = [];
  const snapshot = (result: Result) => snapshots[snapshots.push(result.clone()) - 1];
  const call = (kernel: Kernel, args: unknown[]) => {
    const result = invoke(kernel, args);
    return kernels.includes(kernel) && !kernel.immutable ? mapResults(result, snapshot) : result;
  };
  try {
    return mapResults(intercepting(call, run), read);
  } finally {
    for (const result of snapshots) result.delete();
  }
}

/** The same in the modes that await. It settles once every call has, and rejects with the first failure. */
async function runAwaited(kernels: Kernel[], run: () => unknown): Promise<unknown> {
  const awaited: unknown[] = [];
  const values = new Map<Result, unknown>();
  const readLater = (result: Result) => {
    awaited.push(Promise.resolve(readBack(result)).then((value) => values.set(result, value)));
    return result;
  };
  let returned: unknown;
  try {
    returned = gathering(awaited, () => runKeeping(kernels, run, readLater));
  } finally {
    await Promise.allSettled(awaited);
  }
  await Promise.all(awaited);
  return mapResults(returned, (result) => values.get(result));
}

/** `parts` is some kernels and then a function that calls them. Only what that returns is read back. */
export function combine(parts: unknown[]): AnyFunction {
  const body = parts[parts.length - 1];
  if (typeof body !== 'function') refuse('The last argument of combineKernels', 'a function', body);
  const kernels = parts.slice(0, -1).map((part, i) => {
    const kernel = (part as { kernel?: unknown } | null)?.kernel;
    return kernel instanceof Kernel
      ? kernel
      : refuse(`Argument ${i + 1} of combineKernels`, 'a kernel', part);
  });
  const queuer = kernels.find((kernel) => kernel instanceof QueuingKernel);
  if (kernels.some((kernel) => kernel.asyncMode && !(kernel instanceof QueuingKernel))) {
    throw new Error(
      "combineKernels cannot take kernels in mode 'async' or with asyncMode: use createPipeline",
    );
  }
  if (queuer || kernels.some((kernel) => kernel instanceof GLKernel)) {
    for (const kernel of kernels) kernel.pipeline ||= !kernel.graphical;
  }

  return function (this: unknown, ...args: unknown[]) {
    const run = () => (body as AnyFunction).apply(this, args);
    // Within another combined kernel that awaits, a promise would be of no use.
    if (interceptor) return queuer ? run() : mapResults(run(), readBack);
    return queuer ? queuer.track(() => runAwaited(kernels, run)) : runKeeping(kernels, run, readBack);
  };
}
