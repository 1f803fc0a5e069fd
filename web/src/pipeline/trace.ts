// Runs an orchestration function once, with handles for values, and records the kernel calls that it makes.

import { isList, isObject } from '../checks';
import type { CompiledKernel, Device } from '../engine';
import type { GPU } from '../gpu';
import { Input } from '../input';
import { intercepting } from '../kernel/callable';
import type { Kernel, KernelClass } from '../kernel/kernel';
import { optionsOf } from '../kernel/program';
import { copyOf } from '../rows';
import { Texture } from '../texture';
import type { AnyFunction } from '../types';

/** A kernel as it was when it was called: the plan has its own copy, which later setters do not reach. */
export interface Stage {
  compiled: CompiledKernel;
  device: Device;
  mode: string;
  /** The positions of the arguments that are declared as vectors. */
  vectors: (number | string)[];
}

/** Values are numbered: the pipeline's arguments first, then literals and results as they come up. */
export interface Step {
  stage: Stage;
  size: number[];
  inputs: number[];
  output: number;
}

export interface Trace {
  argumentCount: number;
  stages: Stage[];
  steps: Step[];
  literals: Map<number, unknown>;
  results: number[];
  /** Puts the values of `results` into the shape that the function returned. */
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

function isEqual(a: unknown, b: unknown): boolean {
  if (a instanceof Input && b instanceof Input) return isEqual(a.value, b.value) && isEqual(a.size, b.size);
  if (!isList(a) || !isList(b)) return Object.is(a, b);
  return a.length === b.length && Array.prototype.every.call(a, (item, i) => isEqual(item, b[i]));
}

function snapshot(value: unknown): unknown {
  if (value instanceof Texture) return value.clone();
  return value instanceof Input ? new Input(copyOf(value.value), value.size) : copyOf(value);
}

export function discard({ stages, literals }: Trace): void {
  for (const { compiled } of stages) compiled.destroy();
  for (const literal of literals.values()) if (literal instanceof Texture) literal.delete();
}

class Recorder {
  readonly trace: Trace;
  readonly #gpu: GPU;
  readonly #handles = new Map<unknown, number>();
  readonly #latestLiterals = new Map<unknown, number>();
  readonly #latestStages = new Map<Kernel, { revision: number; stage: Stage }>();
  #valueCount = 0;

  constructor(gpu: GPU, argumentCount: number) {
    this.#gpu = gpu;
    this.trace = {
      argumentCount,
      stages: [],
      steps: [],
      literals: new Map(),
      results: [],
      assemble: refuseResult,
    };
  }

  newHandle(): object {
    const handle = new Proxy(Object.freeze({}), HANDLE_TRAPS);
    everyHandle.add(handle);
    this.#handles.set(handle, this.#valueCount++);
    return handle;
  }

  recordCall(kernel: Kernel, args: unknown[]): object {
    if (kernel.gpu !== this.#gpu)
      throw new Error('A pipeline can only call kernels created by the same GPU instance');
    if (kernel.graphical) throw new Error('graphical kernels are not supported inside pipelines');
    if (kernel.settings.subKernels?.length) throw new Error('kernel maps are not supported inside pipelines');
    if (!kernel.settings.output) throw new Error('A kernel in a pipeline must have a fixed output size');

    const inputs = args.map((value) => this.#numberOf(value));
    this.trace.steps.push({
      stage: this.#stageOf(kernel),
      size: [...kernel.size],
      inputs,
      output: this.#valueCount,
    });
    return this.newHandle();
  }

  recordResult(returned: unknown): void {
    const { trace } = this;
    if (!isObject(returned)) return refuseResult();
    if (everyHandle.has(returned)) {
      trace.results = [this.#numberOf(returned)];
      trace.assemble = ([value]) => value;
      return;
    }
    const keys = Object.keys(returned);
    const isArray = Array.isArray(returned);
    const isPlain = [Object.prototype, null].includes(Object.getPrototypeOf(returned) as object | null);
    if (keys.length === 0 || !(isArray || isPlain)) refuseResult();
    trace.results = keys.map((key) => this.#numberOf(returned[key]));
    trace.assemble = (values) =>
      isArray ? values : Object.fromEntries(keys.map((key, i) => [key, values[i]]));
  }

  /** Anything but a handle is frozen as it is now. One array that many steps take is kept once. */
  #numberOf(value: unknown): number {
    const handle = this.#handles.get(value);
    if (handle !== undefined) return handle;
    if (everyHandle.has(value as object)) {
      throw new Error(
        'This handle belongs to a different trace: it cannot be kept, or passed to another pipeline',
      );
    }
    const { literals } = this.trace;
    const latest = this.#latestLiterals.get(value);
    if (latest !== undefined && isEqual(literals.get(latest), value)) return latest;
    literals.set(this.#valueCount, snapshot(value));
    this.#latestLiterals.set(value, this.#valueCount);
    return this.#valueCount++;
  }

  #stageOf(kernel: Kernel): Stage {
    const { revision, device, settings } = kernel;
    const latest = this.#latestStages.get(kernel);
    if (latest?.revision === revision) return latest.stage;

    const { mode } = kernel.constructor as KernelClass;
    const stage = { compiled: kernel.compile(), device, mode, vectors: optionsOf(settings).vectors ?? [] };
    this.trace.stages.push(stage);
    this.#latestStages.set(kernel, { revision, stage });
    return stage;
  }
}

/** The caller discards the trace. If this throws, there is nothing to discard. */
export function record(gpu: GPU, orchestrate: AnyFunction, constants: object, argumentCount: number): Trace {
  if (/Async|Generator/.test(Object.prototype.toString.call(orchestrate))) {
    throw new Error(
      'The orchestration function must be synchronous: async functions and generators cannot be traced',
    );
  }
  const recorder = new Recorder(gpu, argumentCount);
  const handles = Array.from({ length: argumentCount }, () => recorder.newHandle());
  const run = () => orchestrate.apply({ constants: { ...constants } }, handles);

  const { random } = Math;
  Math.random = refuseRandom;
  try {
    recorder.recordResult(intercepting((kernel, args) => recorder.recordCall(kernel, args), run, true));
    return recorder.trace;
  } catch (error) {
    discard(recorder.trace);
    throw error;
  } finally {
    Math.random = random;
  }
}
