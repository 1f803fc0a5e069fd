// Records what a pipeline's function does with device arrays. Those that it makes are real ones, of known shapes, which
// each call fills afresh.

import { DeviceArray } from '../arrays/device-array';
import { type Recorded, type Recorder, recordingWith } from '../arrays/recording';
import { HostArray } from '../data/host-array';
import {
  type Call,
  type CellType,
  classify,
  type Device,
  type EngineKernel,
  type KernelOptions,
  type Operand,
} from '../engine';
import type { CallRecorder, Kernel } from '../kernel/kernel';
import { Texture } from '../values/texture';
import type { Plan, Value } from './plan';

/** What a handle was in the call that is being traced: an argument, or the result of a kernel. */
export type Sample = { index: number; value: unknown } | { kernel: Kernel };

/** What the steps need of the trace. */
export interface Handles {
  sampleOf(value: unknown): Sample | undefined;
  valueOf(value: unknown, device: Device): Value;
  requireOwn(kernel: Kernel): void;
}

export interface ArrayMaker {
  deviceArray(type: string, shape: readonly number[]): DeviceArray;
  deviceArrayFrom(data: never, options: { type?: CellType }): DeviceArray;
}

function outlineOf(value: unknown): string {
  const array = value instanceof Texture ? [value.type, value.output] : classify(value);
  return array instanceof HostArray
    ? String([array.element, array.shape])
    : Array.isArray(array)
      ? String(array)
      : typeof value;
}

export class ArraySteps implements Recorder, CallRecorder {
  /** By their storages. An array is there until a step first writes to it, if it must be put back before each call. */
  readonly #owned = new Map<object, Recorded | null>();
  /** By handle, and then by the type that was asked for. */
  readonly #resolved = new Map<unknown, Record<string, unknown>>();
  /** The storages of the arrays that only hold a copy of a handle's values. */
  readonly #standIns = new Set<object>();

  constructor(
    readonly gpu: ArrayMaker,
    readonly plan: Plan,
    readonly handles: Handles,
  ) {}

  get hasArraySteps(): boolean {
    return this.plan.hasArraySteps;
  }

  begin(device: Device, arrays: Recorded[], target?: Recorded): number {
    if (target && this.#standIns.has(target.storage)) {
      throw new Error(
        "A pipeline can write only into a device array, and not into a host array or a kernel's result\n" +
          'hint: copy it first, with gpu.deviceArrayFrom',
      );
    }
    for (const array of arrays) this.plan.arrays.add(array);
    const fresh = target && this.#owned.get(target.storage);
    if (fresh) {
      const first = recordingWith(undefined, () => fresh.copy());
      this.plan.preludes.push(() => fresh.write(first));
      this.#owned.set(fresh.storage, null);
    }
    return this.plan.beginArrayStep(device);
  }

  adopt(array: Recorded, isResult: boolean): void {
    this.#owned.set(array.storage, isResult ? null : array);
  }

  owns(array: DeviceArray): boolean {
    return !array.deleted && this.#owned.has(array.storage);
  }

  operandOf(value: unknown, device: Device): Operand {
    return this.plan.operandOf(this.handles.valueOf(value, device), device, null) as Operand;
  }

  send<Result>(
    kernel: Kernel,
    args: unknown[],
    options: KernelOptions,
    way: (copy: EngineKernel, call: Call) => Result,
  ): Result {
    this.handles.requireOwn(kernel);
    return this.plan.send(
      kernel,
      args.map((value) => this.handles.valueOf(value, kernel.device)),
      options,
      way,
    );
  }

  isHandle(value: unknown): boolean {
    return this.handles.sampleOf(value) !== undefined;
  }

  typeOf(value: unknown): CellType | undefined {
    const sample = this.handles.sampleOf(value);
    if (sample && 'kernel' in sample) return sample.kernel.cellType;
    return sample?.value instanceof DeviceArray ? sample.value.storage.type : undefined;
  }

  resolve(value: unknown, type?: CellType): unknown {
    const sample = this.handles.sampleOf(value);
    if (!sample) return value;
    const arrays = this.#resolved.get(value) ?? {};
    this.#resolved.set(value, arrays);
    return (arrays[String(this.typeOf(value) ?? type)] ??= this.#arrayFor(value as object, sample, type));
  }

  /** The plan then suits only arguments like this one. Any others are traced afresh. */
  #arrayFor(handle: object, sample: Sample, type?: CellType): unknown {
    if ('kernel' in sample) {
      const { cellType, size } = sample.kernel;
      return this.#filled(() => this.gpu.deviceArray(cellType, [...size].reverse()), handle);
    }
    const { index, value } = sample;
    if (value instanceof DeviceArray) {
      this.plan.conditions.push((args) => args[index] === value);
      this.plan.hasArraySteps = true;
      return value;
    }
    const outline = outlineOf(value);
    this.plan.conditions.push((args) => outlineOf(args[index]) === outline);
    return typeof value === 'object'
      ? this.#filled(() => this.gpu.deviceArrayFrom(value as never, { type }), handle)
      : handle;
  }

  #filled(make: () => DeviceArray, handle: object): DeviceArray {
    const array = recordingWith(undefined, make);
    this.adopt(array, true);
    this.#standIns.add(array.write(handle).storage);
    return array;
  }
}
