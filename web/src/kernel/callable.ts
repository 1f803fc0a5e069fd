// What `createKernel` returns: a function that runs the kernel, and has its properties and methods.

import type { KernelOutput, KernelVariable } from '../types';
import type { GLKernel } from './gl-kernel';
import type { Kernel } from './kernel';

type GLMembers = Pick<GLKernel, 'TextureConstructor' | 'formatValues' | 'renderOutput' | 'renderRawOutput'>;

export interface CallableKernel<Result = KernelOutput> extends Kernel, GLMembers {
  (...args: KernelVariable[]): Result;
  /** The object behind this function: an instance of the backend's class. */
  readonly kernel: Kernel;
  /** One call as under `asyncMode`. */
  exec(...args: KernelVariable[]): Promise<Result>;
}

type Interceptor = (kernel: Kernel, args: unknown[]) => unknown;

let interceptor: Interceptor | undefined;
let recording = false;

/** Runs `body` with every call of a kernel handed to `handler` in its place, perhaps only to be recorded. */
export function intercepting<Result>(handler: Interceptor, body: () => Result, records = false): Result {
  const outer = [interceptor, recording] as const;
  [interceptor, recording] = [handler, records];
  try {
    return body();
  } finally {
    [interceptor, recording] = outer;
  }
}

export const isIntercepting = (): boolean => interceptor !== undefined;
export const isRecording = (): boolean => recording;

/** The names that `kernel` and its classes define, each with whether it is a method. */
function membersOf(kernel: Kernel): Map<string, boolean> {
  const members = new Map<string, boolean>();
  for (let owner: unknown = kernel; owner !== Object.prototype; owner = Object.getPrototypeOf(owner)) {
    for (const [name, { value }] of Object.entries(Object.getOwnPropertyDescriptors(owner))) {
      if (name !== 'constructor') members.set(name, typeof value === 'function');
    }
  }
  return members;
}

export function makeCallable(kernel: Kernel): CallableKernel {
  const callable = (...args: unknown[]) => (interceptor ? interceptor(kernel, args) : kernel.invoke(args));
  const target = kernel as unknown as Record<string, (...args: unknown[]) => unknown>;

  for (const [name, isMethod] of membersOf(kernel)) {
    const method = (...args: unknown[]) => {
      const result = target[name](...args);
      return result === kernel ? callable : result;
    };
    const forward = isMethod
      ? { value: method, writable: true }
      : { get: () => target[name], set: (value: never) => (target[name] = value) };
    Object.defineProperty(callable, name, { ...forward, configurable: true });
  }
  const exec = (...args: unknown[]) => kernel.invokeAsync(args);
  return Object.assign(callable, { kernel, exec }) as unknown as CallableKernel;
}
