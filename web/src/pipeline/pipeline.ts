import { refuse, toRecord } from '../values/checks';
import { threads } from '../engine';
import type { Devices } from '../kernel/devices';
import type { Constants, KernelOutput, KernelVariable } from '../kernel/types';
import type { Untyped } from '../values/types';
import { KernelCopies } from './kernel-copies';
import { type Instance, record, type Trace } from './trace';

/** Its arguments, and what its kernel calls return, are handles: pass them to kernels, or return them. */
export type PipelineFunction = (this: { constants: Untyped }, ...handles: Untyped[]) => unknown;

export interface PipelineSettings {
  /** What the function reads as `this.constants`, when it is traced. */
  constants?: object;
  /** False keeps a pipeline on the CPU to the thread that calls it. */
  threads?: boolean;
}

export type PipelineResult = KernelOutput | KernelOutput[] | Record<string, KernelOutput>;

interface Owner extends Instance {
  readonly mode: string;
  readonly pipelines: Pipeline[];
  /** @internal */
  readonly devices: Devices;
}

/** On WebAssembly every step runs in one memory, and on WebGPU in one command buffer. */
const EXECUTOR_KINDS: Partial<Record<string, string>> = { webasm: 'fused-sync', webgpu: 'fused-encoder' };

/** A plan may suit only certain device arrays, and a simulation passes a few in turn. */
const MOST_TRACES_KEPT = 4;

/** A sequence of kernel calls that is recorded once, and then run with nothing read back before its end. */
export class Pipeline {
  constants: Constants = {};
  destroyed = false;

  readonly #gpu: Owner;
  readonly #orchestrate: PipelineFunction;
  readonly #allowsThreads: boolean;
  /** The latest to be used comes first. */
  #traces: Trace[] = [];
  readonly #copies = new KernelCopies();
  #wasThreaded = false;
  /** Settles after every call so far has. */
  #idle: Promise<unknown> = Promise.resolve();

  constructor(gpu: Owner, orchestrate: PipelineFunction, settings?: PipelineSettings) {
    if (typeof orchestrate !== 'function') refuse('The orchestration function', 'a function', orchestrate);
    if (gpu.mode === 'dev') throw new Error('createPipeline is not supported in dev mode');
    this.#gpu = gpu;
    this.#orchestrate = orchestrate;
    const given = toRecord(settings, 'The settings of a pipeline');
    this.#allowsThreads = given.threads !== false;
    this.setConstants(given.constants as object);
  }

  /** What was recorded. Null until the first call. */
  get plan(): object | null {
    return this.#traces[0]?.plan ?? null;
  }

  /** The `mode` of the class of the kernels that run: 'gpu', 'webgpu', 'cpu' or 'webasm'. Null until the first call. */
  get backend(): string | null {
    return this.#traces[0]?.plan.mode ?? null;
  }

  /** How the last call ran. */
  get executorKind(): string {
    if (this.#wasThreaded && !threads.refusal) return 'fused-threaded';
    return EXECUTOR_KINDS[this.backend ?? ''] ?? 'generic';
  }

  /** Why the last call got no threads, or else why `executorKind` is 'generic'. */
  get fallbackReason(): string | null {
    const isOnCpu = this.backend === 'cpu' || this.backend === 'webasm';
    if (isOnCpu && this.#allowsThreads && threads.refusal) return threads.refusal;
    const { backend } = this;
    return backend && this.executorKind === 'generic'
      ? `only modes 'webasm' and 'webgpu' are called fused, and this is '${backend}'`
      : null;
  }

  /** The arguments are read at once. Promises settle in the order of the calls. */
  call(args: ArrayLike<KernelVariable>): Promise<PipelineResult> {
    const result = new Promise((resolve) => resolve(this.#run(Array.from(args))));
    this.#idle = Promise.allSettled([this.#idle, result]).then(() => undefined);
    return this.#gpu.devices.calls.track(() => this.#idle.then(() => result as Promise<PipelineResult>));
  }

  /** The next call traces the function again. */
  setConstants(constants: object): this {
    this.constants = { ...toRecord(constants, 'constants') } as Constants;
    this.#discardPlans();
    return this;
  }

  /** Frees the plan. Calls that were already made still resolve, before this does. */
  async destroy(): Promise<void> {
    if (!this.destroyed) this.#gpu.pipelines.splice(this.#gpu.pipelines.indexOf(this), 1);
    this.destroyed = true;
    this.#discardPlans();
    await this.#idle;
  }

  #run(args: unknown[]): Promise<unknown> {
    if (this.destroyed) throw new Error('This pipeline has been destroyed');
    const { length } = this.#orchestrate;
    if (args.length < length) {
      throw new Error(`not enough arguments for pipeline: it takes ${length}, and was given ${args.length}`);
    }
    const { plan, assemble } = this.#traceFor(args);
    const { jobCount } = threads;
    const results = plan.submit(args, this.#allowsThreads ? threads.countFor(plan.poolSize) : 0);
    this.#wasThreaded = threads.jobCount > jobCount;
    return results.then(assemble);
  }

  #traceFor(args: unknown[]): Trace {
    const trace =
      this.#traces.find(({ plan }) => plan.suits(args)) ??
      record(this.#gpu, this.#orchestrate, this.constants, args, this.#copies);
    // One for another count of arguments froze the kernels' settings at another time, and is not returned to.
    const others = this.#traces.filter((other) => other !== trace);
    const kept = others
      .filter(({ plan }) => plan.argumentCount === args.length)
      .slice(0, MOST_TRACES_KEPT - 1);
    for (const other of others) if (!kept.includes(other)) other.plan.discard();
    this.#traces = [trace, ...kept];
    return trace;
  }

  #discardPlans(): void {
    for (const { plan } of this.#traces.splice(0)) plan.discard();
    this.#copies.clear();
    this.#wasThreaded = false;
  }
}

const FORWARDED = ['plan', 'backend', 'executorKind', 'fallbackReason'] as const;

export interface CallablePipeline extends Pick<Pipeline, (typeof FORWARDED)[number] | 'destroy'> {
  (...args: KernelVariable[]): Promise<PipelineResult>;
  readonly pipeline: Pipeline;
  setConstants(constants: object): this;
}

export function makeCallablePipeline(pipeline: Pipeline): CallablePipeline {
  const callable = Object.assign((...args: KernelVariable[]) => pipeline.call(args), {
    pipeline,
    destroy: () => pipeline.destroy(),
    setConstants(constants: object) {
      pipeline.setConstants(constants);
      return callable;
    },
  }) as CallablePipeline;
  for (const name of FORWARDED) Object.defineProperty(callable, name, { get: () => pipeline[name] });
  return callable;
}
