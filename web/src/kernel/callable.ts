// What `createKernel` returns: a function that runs the kernel, and has its properties and methods.

import type { KernelOutput, KernelVariable } from './types';
import type { GLKernel } from './gl-kernel';
import { interceptor } from '../values/interception';
import type { Kernel } from './kernel';

type GLMembers = Pick<GLKernel, 'TextureConstructor' | 'formatValues' | 'renderOutput' | 'renderRawOutput'>;

export interface CallableMembers extends Kernel, GLMembers {
  /** The object behind this function: an instance of the backend's class. */
  readonly kernel: Kernel;
}

export interface CallableKernel<Result = KernelOutput> extends CallableMembers {
  (...args: KernelVariable[]): Result;
  /** One call as under `asyncMode`. */
  exec(...args: KernelVariable[]): Promise<Result>;
}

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

interface Forwarder {
  kernel: Record<string, unknown>;
}

function forwardProperty(name: string): PropertyDescriptor & ThisType<Forwarder> {
  return {
    get() {
      return this.kernel[name];
    },
    set(value: unknown) {
      this.kernel[name] = value;
    },
  };
}

/** The method is bound, so it can be passed on by itself, and a setter chains to the callable. */
function forwardMethod(name: string): PropertyDescriptor & ThisType<Forwarder> {
  return {
    get() {
      return (...args: unknown[]) => {
        const result = (this.kernel[name] as (...args: unknown[]) => unknown)(...args);
        return result === this.kernel ? this : result;
      };
    },
    set(value: unknown) {
      Object.defineProperty(this, name, { value, writable: true, configurable: true });
    },
  };
}

const prototypes = new Map<unknown, object>();

/** One for each class of kernel, so that making a callable costs next to nothing. */
function prototypeFor(kernel: Kernel): object {
  let prototype = prototypes.get(kernel.constructor);
  if (!prototype) {
    prototypes.set(kernel.constructor, (prototype = Object.create(Function.prototype) as object));
    for (const [name, isMethod] of membersOf(kernel)) {
      const forward = isMethod ? forwardMethod(name) : forwardProperty(name);
      Object.defineProperty(prototype, name, { ...forward, configurable: true });
    }
  }
  return prototype;
}

export function makeCallable(kernel: Kernel): CallableKernel {
  const callable = (...args: unknown[]) =>
    interceptor ? interceptor(kernel as never, args) : kernel.invoke(args);
  const exec = (...args: unknown[]) => kernel.invokeAsync(args);
  return Object.setPrototypeOf(
    Object.assign(callable, { kernel, exec }),
    prototypeFor(kernel),
  ) as CallableKernel;
}
