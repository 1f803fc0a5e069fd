// Runs an orchestration function once, with handles for values, and records the steps that it takes.

import { intercepting } from '../values/interception';
import type { Kernel } from '../kernel/kernel';
import type { Device } from '../engine';
import { isObject } from '../values/checks';
import type { AnyFunction } from '../values/types';
import { DeviceArray } from '../arrays/device-array';
import { recordingWith } from '../arrays/recording';
import { type ArrayMaker, ArraySteps, type Handles, type Sample } from './array-steps';
import type { KernelCopies } from './kernel-copies';
import { Given, Plan, type Value } from './plan';

/** What a pipeline needs of its instance. */
export interface Instance extends ArrayMaker {
  /** @internal */
  readonly home: Device;
}

export interface Trace {
  plan: Plan;
  /** Puts the plan's results into the shape that the function returned. */
  assemble: (values: unknown[]) => unknown;
}

const fail = (message: string) => (): never => {
  throw new Error(message);
};

const refuseRead = fail('pipeline intermediate results cannot be read during orchestration');
const refuseCoercion = fail(
  "A pipeline's handles cannot be used in arithmetic or conditions: they have no value during orchestration",
);
const refuseRandom = fail(
  'Math.random() is not allowed during orchestration, which runs once: call it in a kernel',
);
const refuseResult = fail('A pipeline must return a handle, or an Array or plain object of handles');

const COERCIONS: (string | symbol)[] = [Symbol.toPrimitive, 'valueOf', 'toString'];

const HANDLE_TRAPS: ProxyHandler<object> = {
  get: (_, key) => (COERCIONS.includes(key) ? refuseCoercion : refuseRead()),
  set: refuseRead,
  has: refuseRead,
  ownKeys: refuseRead,
  getOwnPropertyDescriptor: refuseRead,
};

const everyHandle = new WeakSet();

class Tracer implements Handles {
  readonly arraySteps: ArraySteps;
  readonly #handles = new Map<unknown, { value: Value; sample: Sample }>();

  constructor(
    readonly gpu: Instance,
    readonly plan: Plan,
  ) {
    this.arraySteps = new ArraySteps(gpu, plan, this);
  }

  handleFor(value: Value, sample: Sample): object {
    // One for a device array has that array's methods.
    const get = (_: object, key: string | symbol): unknown => {
      const array = this.arraySteps.resolve(handle) as Record<string | symbol, unknown>;
      return typeof array[key] === 'function' ? array[key].bind(array) : array[key];
    };
    const isArray = 'value' in sample && sample.value instanceof DeviceArray;
    const handle: object = new Proxy(Object.freeze({}), isArray ? { ...HANDLE_TRAPS, get } : HANDLE_TRAPS);
    everyHandle.add(handle);
    this.#handles.set(handle, { value, sample });
    return handle;
  }

  sampleOf(value: unknown): Sample | undefined {
    return this.#handles.get(value)?.sample;
  }

  requireOwn(kernel: Kernel): void {
    if (kernel.gpu !== this.gpu)
      throw new Error('A pipeline can only call kernels created by the same GPU instance');
  }

  recordCall(kernel: Kernel, args: unknown[]): object {
    this.requireOwn(kernel);
    if (kernel.graphical) throw new Error('graphical kernels are not supported inside pipelines');
    if (kernel.settings.subKernels?.length) throw new Error('kernel maps are not supported inside pipelines');
    if (!kernel.settings.output) throw new Error('A kernel in a pipeline must have a fixed output size');
    return this.handleFor(
      this.plan.addCall(
        kernel,
        args.map((value) => this.valueOf(value, kernel.device)),
      ),
      { kernel },
    );
  }

  recordResult(returned: unknown): Trace['assemble'] {
    if (returned === undefined && this.plan.hasArraySteps) return () => undefined;
    if (!isObject(returned)) return refuseResult();
    if (everyHandle.has(returned) || returned instanceof DeviceArray) {
      this.plan.addResult(this.valueOf(returned, this.gpu.home));
      return ([value]) => value;
    }
    const keys = Object.keys(returned);
    const isArray = Array.isArray(returned);
    const isPlain = [Object.prototype, null].includes(Object.getPrototypeOf(returned) as object | null);
    if (keys.length === 0 || !(isArray || isPlain)) refuseResult();
    for (const key of keys) this.plan.addResult(this.valueOf(returned[key], this.gpu.home));
    return (values) => (isArray ? values : Object.fromEntries(keys.map((key, i) => [key, values[i]])));
  }

  valueOf(value: unknown, device: Device): Value {
    if (!everyHandle.has(value as object)) return this.plan.capture(value, device);
    const known = this.#handles.get(value);
    if (known) return known.value;
    throw new Error(
      'This handle belongs to a different trace: it cannot be kept, or passed to another pipeline',
    );
  }
}

/** The caller discards the plan. If this throws, there is nothing to discard. */
export function record(
  gpu: Instance,
  orchestrate: AnyFunction,
  constants: object,
  samples: unknown[],
  copies: KernelCopies,
): Trace {
  if (/Async|Generator/.test(Object.prototype.toString.call(orchestrate))) {
    throw new Error(
      'The orchestration function must be synchronous: async functions and generators cannot be traced',
    );
  }
  const plan = new Plan(samples.length, copies);
  const tracer = new Tracer(gpu, plan);
  const handles = samples.map((value, index) =>
    tracer.handleFor(new Given((args) => args[index], false), { index, value }),
  );
  const run = () =>
    recordingWith(tracer.arraySteps, () => orchestrate.apply({ constants: { ...constants } }, handles));

  const { random } = Math;
  Math.random = refuseRandom;
  try {
    const returned = intercepting((kernel: Kernel, args) => tracer.recordCall(kernel, args), run);
    return { plan, assemble: tracer.recordResult(returned) };
  } catch (error) {
    plan.discard();
    throw error;
  } finally {
    Math.random = random;
  }
}
