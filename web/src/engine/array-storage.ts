// The storage behind a device array and its views. native/runtime/storage.h keeps its buffer and its mirror.

import type { NativeModule } from 'lockstep-native';
import { HostArray, Unusable } from '../data/host-array';
import type { View } from '../data/layout';
import { describeValue } from '../data/write-rows';
import type { Device } from './device';
import { host } from './host';
import { enter, protocol } from './native';
import { classifyFor, enterWith, type Operand, Storage, StorageView, writeOperand } from './operands';
import { resultsOf, whenFinished } from './outcome';
import { openRecords, readLayout, readValue, readView, writeView } from './records';
import type { CellType } from './types';

export type Reduction = 'sum' | 'min' | 'max' | 'argmin' | 'argmax' | 'cumsum';

export const CELLS = { float: Float32Array, int: Int32Array, uint: Uint32Array };
export type CellsOfArray = Float32Array | Int32Array | Uint32Array;

/** For each buffer that a read has yet to land in. */
const latestReads = new WeakMap<ArrayBufferLike, Promise<void>>();

export class ArrayStorage extends Storage {
  constructor(
    device: Device,
    id: number,
    readonly type: CellType,
  ) {
    super(device, id);
  }

  get isDeleted(): boolean {
    return !this.handle.isLive;
  }

  get hasMirror(): boolean {
    return Boolean(enter((module) => module._lockstep_has_mirror(this.handle.id)));
  }

  requireLive(): void {
    if (this.handle.isLive) return;
    const cause = this.device.connection.isOpen ? '' : ' when its GPU instance was destroyed';
    throw new Error(`This device array was deleted${cause}`);
  }

  get(position: number): number {
    // It is refused wherever it would be on WebGPU, so that a program which runs on one machine runs on all.
    if (this.device.awaits && !this.hasMirror) {
      throw new Error(
        "The values are only on the device, and cannot be had at once: await the device array's read()\n" +
          "hint: after read(), an array's cells can be had one by one until a kernel next writes to it",
      );
    }
    return enter((module) => module._lockstep_get(this.handle.id, position));
  }

  set(position: number, value: number): void {
    enter((module) => module._lockstep_set(this.handle.id, position, value));
  }

  /** Fills `destination` with what `view` sees, in row-major order. */
  read(view: View, destination: CellsOfArray): void {
    this.#act(view, (module) => module._lockstep_read_array(host.borrow(destination), false));
  }

  /** The same without blocking. Reads into one buffer land in the order in which they were asked for. */
  async readLater(view: View, destination: CellsOfArray): Promise<void> {
    const { buffer, length } = destination;
    const earlier = latestReads.get(buffer);
    const cells = earlier ? new CELLS[this.type](length) : destination;
    const outcome = this.#act(view, (module) => module._lockstep_read_array(host.hold(cells), true));
    if (outcome >= 0 && !earlier) return;

    const arrival = whenFinished([this.device.connection], outcome, readValue);
    const read: Promise<void> = Promise.allSettled([arrival, earlier]).then(([arrived]) => {
      if (latestReads.get(buffer) === read) latestReads.delete(buffer);
      if (destination.length !== length)
        throw new Error('The destination was detached or resized while its values were on their way');
      if (arrived.status === 'rejected') throw arrived.reason;
      if (earlier) destination.set(cells);
    });
    latestReads.set(buffer, read);
    await read;
  }

  write(view: View, data: unknown): void {
    const operands = [new StorageView(this, view), sourceOf(this.device, data)];
    enterWith(operands, (module) => module._lockstep_write_array(this.device.connection.address));
  }

  /** The value, and for 'argmin' and 'argmax' its index. */
  reduceToNumbers(view: View, reduction: Reduction): number[] {
    return resultsOf(this.#reduce(view, reduction), readValue);
  }

  /** The same without blocking. */
  reduceToNumbersLater(view: View, reduction: Reduction): Promise<number[]> {
    return whenFinished([this.device.connection], this.#reduce(view, reduction, undefined, true), readValue);
  }

  /** The same along an axis, in new storages. */
  reduceToArrays(view: View, reduction: Reduction, axis?: number): ArrayParts[] {
    return resultsOf(this.#reduce(view, reduction, axis), (index) => partsIn(this.device, index));
  }

  #reduce(view: View, reduction: Reduction, axis?: number, isAwaited = false): number {
    const { address } = this.device.connection;
    return this.#act(view, (module) =>
      module._lockstep_reduce(
        address,
        protocol.reductions[reduction],
        axis !== undefined,
        axis ?? 0,
        isAwaited,
      ),
    );
  }

  #act(view: View, action: (module: NativeModule) => number): number {
    return enterWith([new StorageView(this, view)], action);
  }
}

export interface ArrayParts {
  storage: ArrayStorage;
  view: View;
}

/** The type that holds the values of such an array. */
export function cellTypeOf(element: string): CellType {
  if (element.startsWith('Int')) return 'int';
  return element.startsWith('Uint') ? 'uint' : 'float';
}

function partsIn(device: Device, index: number): ArrayParts {
  const type = cellTypeOf(readLayout(index).element);
  return { storage: new ArrayStorage(device, readValue(index), type), view: readView(index) };
}

/** Data for a device array: whatever a kernel could be given as an array, but for an image. */
export function sourceOf(device: Device, data: unknown): HostArray | Storage | StorageView {
  const source = classifyFor(device, data);
  if (source instanceof Storage || source instanceof StorageView) return source;
  let what = source instanceof Unusable ? source.description : describeValue(source);
  if (source instanceof HostArray) {
    if (!source.ragged && source.element !== '(pixels)') return source;
    what = source.ragged ? 'ragged rows' : 'an image';
  }
  throw new Error(`A device array cannot be made from ${what}`);
}

/** `view` is dense. Without a source, it holds zeros. */
export function createArray(device: Device, type: CellType, view: View, source?: Operand): ArrayParts {
  const count = enter((module) => {
    openRecords(2);
    writeView(0, -1, view);
    writeOperand(1, source);
    const create = source ? module._lockstep_copy_array : module._lockstep_new_array;
    return create(device.connection.address, protocol.cellTypes[type]);
  });
  return resultsOf(count, (index) => partsIn(device, index))[0];
}
