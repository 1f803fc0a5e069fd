// The storage behind a device array and its views. native/runtime/storage.h keeps its buffer and its mirror.

import type { NativeModule } from 'lockstep-native';
import { CELLS, type Cells } from '../data/elements';
import { HostArray, Unusable } from '../data/host-array';
import { countOf, type View } from '../data/layout';
import { describeValue } from '../data/write-rows';
import type { Device } from './device';
import { host } from './host';
import { enter, protocol } from './native';
import { classifyFor, enterWith, type Operand, Storage, StorageView, writeOperand } from './operands';
import { queued, resultsOf, whenFinished } from './outcome';
import { openRecords, readLayout, readValue, readView, writeView } from './records';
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
  /** Rejects if the operation that made it fails, with a better reason than a read of it would give. */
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

  set(position: number, value: number): void {
    enter((module) => module._lockstep_set(this.handle.id, position, value));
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
    enterWith([new StorageView(this, view), source], (module) =>
      module._lockstep_write_array(this.device.connection.address, recording, fills, checksPrecision),
    );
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

export interface ArrayParts {
  storage: ArrayStorage;
  view: View;
}

/** The type that holds the values of a user's array, short of doubles. */
export function cellTypeOf(element: string): CellType {
  if (element.startsWith('Int')) return 'int';
  return element.startsWith('Uint') ? 'uint' : 'float';
}

function partsIn(device: Device, index: number): ArrayParts {
  const { element } = readLayout(index);
  const type = (Object.keys(CELLS) as CellType[]).find((type) => CELLS[type].name === element) ?? 'float';
  return { storage: new ArrayStorage(device, readValue(index), type), view: readView(index) };
}

/** The new arrays of a submission, which may be under way. */
export function arraysOf(device: Device, outcome: number): ArrayParts[] {
  const { outputs, confirmed } = queued(device.connection, outcome, (index) => partsIn(device, index));
  const tracked = confirmed && device.calls.track(() => confirmed);
  for (const { storage } of outputs) storage.confirmed = tracked;
  return outputs;
}

/** `operands` are the array and any weights or mask, and `number` is an axis or a count. */
function submitMethod(
  operands: StorageView[],
  method: Method,
  number: number | undefined,
  manner: Manner,
  isAwaited: boolean,
): number {
  const { address } = operands[0].storage.device.connection;
  return enterWith(operands, (module) =>
    module._lockstep_derive(
      address,
      manner.recording,
      protocol.methods[method],
      operands.length,
      number !== undefined,
      number ?? 0,
      manner.checksPrecision,
      isAwaited,
    ),
  );
}

export function derive(
  operands: StorageView[],
  method: Method,
  number: number | undefined,
  manner: Manner,
): ArrayParts[] {
  const { device } = operands[0].storage;
  return arraysOf(device, submitMethod(operands, method, number, manner, device.cannotWait));
}

/** The cells of the first operand that the second keeps, as a new list. A promise of it, if the device `awaits`. */
export function filter(operands: StorageView[]): ArrayParts | Promise<ArrayParts> {
  const { device } = operands[0].storage;
  const manner = { recording: AT_ONCE, checksPrecision: false };
  const outcome = submitMethod(operands, 'filter', undefined, manner, device.awaits);
  const read = (index: number) => (index === 0 ? readValue(index) : partsIn(device, index));
  const shorten = (results: (number | ArrayParts)[]) => {
    const [count, { storage }] = results as [number, ArrayParts];
    const view = { shape: [count], strides: [1], offset: 0 };
    try {
      return copyArray(device, storage.type, view, new StorageView(storage, view), manner);
    } finally {
      storage.handle.close();
    }
  };
  return device.awaits
    ? whenFinished([device.connection], outcome, read).then(shorten)
    : shorten(resultsOf(outcome, read));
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

function create(
  device: Device,
  view: View,
  source: Operand,
  action: (module: NativeModule) => number,
): ArrayParts {
  const outcome = enter((module) => {
    openRecords(2);
    writeView(0, -1, view);
    writeOperand(1, source);
    return action(module);
  });
  return arraysOf(device, outcome)[0];
}

/** For these two, `view` is dense. */
export const zeroArray = (device: Device, type: CellType, view: View): ArrayParts =>
  create(device, view, undefined, (module) =>
    module._lockstep_new_array(device.connection.address, protocol.cellTypes[type]),
  );

export const copyArray = (
  device: Device,
  type: CellType,
  view: View,
  source: Operand,
  manner: Manner,
): ArrayParts =>
  create(device, view, source, (module) =>
    module._lockstep_copy_array(
      device.connection.address,
      manner.recording,
      protocol.cellTypes[type],
      manner.checksPrecision,
    ),
  );
