// A graph that is being recorded, and what the shim must add to each submission of it.

import { DeviceArray } from '../arrays/device-array';
import { HostArray } from '../data/host-array';
import {
  type Call,
  classify,
  classifyFor,
  type Device,
  type EngineKernel,
  Graph,
  GraphValue,
  hold,
  type KernelOptions,
  Storage,
} from '../engine';
import type { Kernel, KernelClass } from '../kernel/kernel';
import { isList } from '../values/checks';
import { asDeclared } from '../values/declared';
import { Input } from '../values/input';
import { copyOf } from '../values/rows';
import { snapshotOf } from '../values/snapshot';
import { Texture } from '../values/texture';
import { isVectorType } from '../values/type-names';
import type { KernelCopies } from './kernel-copies';

/** A value that is not computed on the device: an argument of the pipeline, or what its function captured. */
export class Given {
  /** What stands for it in the graph, by the type that it was declared with. */
  readonly operands = new Map<string | null, unknown>();

  constructor(
    readonly valueIn: (args: unknown[]) => unknown,
    /** Whether it is the same on every call, so that the graph can keep it. */
    readonly isFixed: boolean,
  ) {}
}

export type Value = Given | GraphValue;

function isEqual(a: unknown, b: unknown): boolean {
  if (a instanceof Input && b instanceof Input) return isEqual(a.value, b.value) && isEqual(a.size, b.size);
  if (!isList(a) || !isList(b)) return Object.is(a, b);
  return a.length === b.length && Array.prototype.every.call(a, (item, i) => isEqual(item, b[i]));
}

/** A given value that the function returned, as a result. */
function readGiven(value: unknown): unknown {
  if (value instanceof Texture || value instanceof DeviceArray) return value.toArray();
  return copyOf(value instanceof Input ? value.toArray() : value);
}

export class Plan {
  /** The `mode` of the class that runs its first kernel. */
  mode: string | null = null;

  /** The least `poolSize` of its kernels. */
  poolSize = Infinity;

  hasArraySteps = false;
  /** Those that its steps were recorded on. None may be deleted. */
  readonly arrays = new Set<{ readonly storage: object }>();
  /** Each runs before every submission. */
  readonly preludes: (() => unknown)[] = [];
  /** It serves only the calls whose arguments pass all of these. */
  readonly conditions: ((args: unknown[]) => boolean)[] = [];

  readonly #graph = new Graph();
  /** For each input of the graph. */
  readonly #suppliers: ((args: unknown[]) => unknown)[] = [];
  readonly #inputsOfConstants = new Map<unknown, GraphValue>();
  readonly #captured = new Map<unknown, Given>();
  readonly #results: Value[] = [];
  readonly #cleanups: (() => void)[] = [];

  constructor(
    readonly argumentCount: number,
    readonly copies: KernelCopies,
  ) {}

  suits(args: unknown[]): boolean {
    return args.length === this.argumentCount && this.conditions.every((holds) => holds(args));
  }

  /** Freezes `value` as it is now, unless it is a device array. One array that many steps take is kept once. */
  capture(value: unknown, device: Device): Given {
    let given = this.#captured.get(value);
    if (given && isEqual(given.valueIn([]), value)) return given;
    const clone = value instanceof Texture ? value.clone() : undefined;
    if (clone) this.#cleanups.push(() => clone.delete());
    const copy = clone || value instanceof DeviceArray ? undefined : snapshotOf(value, device);
    const kept = clone ?? copy ?? value;
    given = new Given(
      () => kept,
      copy !== undefined || typeof value === 'number' || typeof value === 'boolean',
    );
    this.#captured.set(value, given);
    return given;
  }

  addCall(kernel: Kernel, args: Value[]): GraphValue {
    return this.send(kernel, args, undefined, (copy, call) => this.#graph.addCall(copy, call));
  }

  /** Gives `way` a copy of the kernel with these `options`, and a call whose operands are the graph's. */
  send<Result>(
    kernel: Kernel,
    args: Value[],
    options: KernelOptions | undefined,
    way: (copy: EngineKernel, call: Call) => Result,
  ): Result {
    const { device, settings, isFlat } = kernel;
    const { mode } = kernel.constructor as KernelClass;
    this.mode ??= mode === 'auto' ? device.backend.replace(/webgl2?/, 'gpu') : mode;
    this.poolSize = Math.min(this.poolSize, settings.poolSize ?? Infinity);
    const operands = args.map((value, i) =>
      this.operandOf(value, device, settings.argumentTypes?.[i] ?? null),
    );
    return kernel.withConstants((copy) => {
      const { names, operands: held } = copy.heldOn(device, settings.constantTypes);
      const constants = { names, operands: held.map((constant) => this.#constantOf(constant, device)) };
      return way(this.copies.of(kernel, options), {
        args: operands,
        constants,
        size: options ? [] : kernel.size,
        isFlat,
      });
    });
  }

  /** Gives the `recording` for a step on device arrays. */
  beginArrayStep(device: Device): number {
    this.hasArraySteps = true;
    return this.#graph.recordOn(device);
  }

  addResult(value: Value): void {
    if (value instanceof GraphValue) this.#graph.addDownload(value);
    this.#results.push(value);
  }

  /** Reads `args` and queues every step before it returns. Only the results are waited for. */
  async submit(args: unknown[], threads: number): Promise<unknown[]> {
    // Each is a promise, so that none that fails leaves another's rejection unhandled.
    const [downloads, ...known] = await Promise.all([
      (async () => {
        for (const array of this.arrays) void array.storage; // which throws if it was deleted
        for (const prelude of this.preludes) prelude();
        // Other threads compute only what is then downloaded, and never what is written in place.
        return this.#graph.submit(
          this.#suppliers.map((supply) => supply(args)),
          this.hasArraySteps ? 0 : threads,
        );
      })(),
      ...this.#results.map(async (value) => value instanceof Given && readGiven(value.valueIn(args))),
    ]);
    return this.#results.map((value, i) => (value instanceof Given ? known[i] : downloads.shift()));
  }

  discard(): void {
    this.#graph.destroy();
    for (const cleanUp of this.#cleanups.splice(0)) cleanUp();
  }

  #addInput(supply: (args: unknown[]) => unknown, device: Device): GraphValue {
    this.#suppliers.push((args) => classifyFor(device, supply(args), !this.hasArraySteps));
    return this.#graph.addInput();
  }

  operandOf(value: Value, device: Device, declared: string | null): unknown {
    if (value instanceof GraphValue) return value;
    const type = isVectorType(declared) ? declared : null;
    const supply = (args: unknown[]) => asDeclared(value.valueIn(args), type);
    if (!value.operands.has(type))
      value.operands.set(
        type,
        value.isFixed ? this.#literalOf(supply([]), device) : this.#addInput(supply, device),
      );
    return value.operands.get(type);
  }

  #literalOf(value: unknown, device: Device): unknown {
    const operand = classify(value);
    if (!(operand instanceof HostArray)) return operand;
    const storage = hold(device, operand);
    this.#cleanups.push(() => storage.handle.close());
    return storage;
  }

  /** One that is read afresh on every call is an input. */
  #constantOf(constant: unknown, device: Device): unknown {
    if (constant instanceof Storage || typeof constant !== 'object') return constant;
    if (!this.#inputsOfConstants.has(constant))
      this.#inputsOfConstants.set(
        constant,
        this.#addInput(() => constant, device),
      );
    return this.#inputsOfConstants.get(constant);
  }
}
