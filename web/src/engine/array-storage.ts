// The storage behind a device array and its views. native/runtime/storage.h keeps its buffer and its mirror.

import type { NativeModule } from 'lockstep-native';
import { CELLS, type Cells } from '../data/elements';
import { HostArray } from '../data/host-array';
import { countOf, type View } from '../data/layout';
import type { Device } from './device';
import { host } from './host';
import { enter, protocol } from './native';
import { enterWith, type Operand, Storage, StorageView } from './operands';
import { queued, resultsOf, whenFinished } from './outcome';
import { readValue } from './records';
import type { CellType } from './types';

export type Reduction = 'sum' | 'min' | 'max' | 'argmin' | 'argmax' | 'mean';
export type Method = Reduction | 'cumsum' | 'toSorted' | 'argsort' | 'topk' | 'bincount' | 'filter';

/** In place of a recording. */
export const AT_ONCE = -1;

/** How an operation is done. */
export interface Manner {
  /** `AT_ONCE`, or what `Graph.recordOn` gave. */
  recording: number;
  checksPrecision: boolean;
}

/** For each buffer that a read has yet to land in. */
const latestReads = new WeakMap<ArrayBufferLike, Promise<void>>();

export class ArrayStorage extends Storage {
  /** Rejects if the operation that made it, or its last `write`, fails, with a better reason than a read of it would give. */
  confirmed: Promise<unknown> | undefined;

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

  set(position: number, value: number, checksPrecision: boolean): void {
    const checksDigits = checksPrecision && this.type === 'float';
    enter((module) => module._lockstep_set(this.handle.id, position, value, checksDigits));
  }

  /** Fills `destination` with what `view` sees, in row-major order. */
  read(view: View, destination: Cells): void {
    this.#act(view, (module) => module._lockstep_read_array(host.borrow(destination), false));
  }

  /** The same without blocking. Reads into one buffer land in the order in which they were asked for. */
  async readLater(view: View, destination: Cells): Promise<void> {
    const { buffer, length } = destination;
    const earlier = latestReads.get(buffer);
    const cells = earlier ? new CELLS[this.type](length) : destination;
    const outcome = this.#act(view, (module) => module._lockstep_read_array(host.hold(cells), true));
    if (outcome >= 0 && !earlier) return;

    const arrival = this.#unlessFailed(whenFinished([this.device.connection], outcome, readValue));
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

  override copyToHost(view: View): HostArray {
    const cells = new CELLS[this.type](countOf(view));
    this.read(view, cells);
    return new HostArray(cells[Symbol.toStringTag], view.shape, cells, view.shape[view.shape.length - 1]);
  }

  /** If it `fills`, `source` is a number. */
  write(view: View, source: Operand, fills: boolean, { recording, checksPrecision }: Manner): void {
    const outcome = enterWith([new StorageView(this, view), source], (module) =>
      module._lockstep_write_array(this.device.connection.address, recording, fills, checksPrecision),
    );
    const { confirmed } = queued(this.device.connection, outcome, readValue);
    this.confirmed = confirmed && this.device.calls.track(() => confirmed);
  }

  /** The value, and for 'argmin' and 'argmax' its index. */
  reduce(view: View, reduction: Reduction): number[] {
    return resultsOf(this.#reduce(view, reduction, false), readValue);
  }

  /** The same without blocking. */
  reduceLater(view: View, reduction: Reduction): Promise<number[]> {
    return this.#unlessFailed(
      whenFinished([this.device.connection], this.#reduce(view, reduction, true), readValue),
    );
  }

  #reduce(view: View, reduction: Reduction, isAwaited: boolean): number {
    const { address } = this.device.connection;
    return this.#act(view, (module) =>
      module._lockstep_reduce(address, protocol.methods[reduction], isAwaited),
    );
  }

  async #unlessFailed<Result>(reading: Promise<Result>): Promise<Result> {
    await Promise.allSettled([this.confirmed, reading]);
    await this.confirmed;
    return reading;
  }

  #act(view: View, action: (module: NativeModule) => number): number {
    return enterWith([new StorageView(this, view)], action);
  }
}
