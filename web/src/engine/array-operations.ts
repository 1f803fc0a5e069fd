// The operations that make new device arrays.

import type { NativeModule } from 'lockstep-native';
import { CELLS } from '../data/elements';
import { HostArray, Unusable } from '../data/host-array';
import type { View } from '../data/layout';
import { describeValue } from '../data/write-rows';
import { ArrayStorage, AT_ONCE, type Manner, type Method } from './array-storage';
import type { Device } from './device';
import { enter, protocol } from './native';
import { classifyFor, enterWith, type Operand, Storage, StorageView, writeOperand } from './operands';
import { queued, resultsOf, whenFinished } from './outcome';
import { openRecords, readLayout, readValue, readView, writeView } from './records';
import type { CellType } from './types';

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
