// Sorts what a user passed into the few kinds that the runtime knows, and writes those to the records.

import type { NativeModule } from 'lockstep-native';
import { asHostArray, HostArray, Unusable } from '../data/host-array';
import type { View } from '../data/layout';
import { Handle } from './connection';
import type { Device } from './device';
import { host } from './host';
import { enter, protocol } from './native';
import { openRecords, writeHostArray, writeValue, writeView } from './records';

/**
 * The method by which an object stands for an argument: it returns what to pass in its place. It is asked on
 * every call, of constants too.
 */
export const toOperand = Symbol('toOperand');

/** One of the module's storages, which is freed when this is collected, if not before. */
export class Storage {
  readonly handle: Handle;

  constructor(
    readonly device: Device,
    id: number,
  ) {
    this.handle = new Handle(this, device.connection, 'storage', id);
  }

  /** What `view` sees, for another device. */
  copyToHost?(view: View): HostArray;
}

/** What a view sees of a storage. */
export class StorageView {
  constructor(
    readonly storage: Storage,
    readonly view: View,
  ) {}
}

/** A value of the graph that is being recorded. */
export class GraphValue {
  constructor(
    readonly id: number,
    readonly isFlat = false,
  ) {}
}

export type Operand =
  number | boolean | undefined | HostArray | Unusable | Storage | StorageView | GraphValue;

export function classify(given: unknown): Operand {
  if (typeof given === 'number' || typeof given === 'boolean' || given === undefined) return given;
  if (Array.isArray(given) || ArrayBuffer.isView(given)) return asHostArray(given);
  if (given instanceof Storage)
    return given.handle.isLive ? given : new Unusable('a texture that was deleted');
  if (
    given instanceof StorageView ||
    given instanceof HostArray ||
    given instanceof GraphValue ||
    given instanceof Unusable
  )
    return given;
  const standIn = given as { [toOperand]?: () => unknown } | null;
  return standIn?.[toOperand] ? classify(standIn[toOperand]()) : asHostArray(given);
}

/** A getter of a later argument may have deleted it since it was classified, and its number may be another's. */
function idOf({ handle }: Storage): number {
  if (!handle.isLive)
    throw new Error('A texture or a device array was deleted while the arguments were being read');
  return handle.id;
}

/** Within `enter`, after `openRecords`. */
export function writeOperand(index: number, operand: Operand): void {
  const { kinds } = protocol;
  if (operand instanceof HostArray) writeHostArray(index, operand, host.borrow(operand));
  else if (typeof operand === 'number') writeValue(index, kinds.number, operand);
  else if (typeof operand === 'boolean') writeValue(index, kinds.boolean, Number(operand));
  else if (operand === undefined) writeValue(index, kinds.undefined, 0);
  else if (operand instanceof Unusable) writeValue(index, kinds.unusable, host.borrow(operand));
  else if (operand instanceof GraphValue) writeValue(index, kinds.graphValue, operand.id);
  else if (operand instanceof StorageView) writeView(index, idOf(operand.storage), operand.view);
  else writeValue(index, kinds.storage, idOf(operand));
}

/**
 * A texture of another device is copied through the host. So is a device array, if it `mayCopy`, but only between an
 * instance's GPU and the CPU that has its doubles.
 */
export function classifyFor(device: Device, given: unknown, mayCopy = true): Operand {
  const operand = classify(given);
  if (!(operand instanceof StorageView) || operand.storage.device === device) return operand;
  const { owner, backend } = operand.storage.device;
  if (owner !== device.owner || (backend === 'cpu') === (device.backend === 'cpu'))
    return new Unusable('a device array of another GPU instance');
  return mayCopy
    ? operand.storage.copyToHost?.(operand.view)
    : new Unusable(
        'a device array that would pass between the GPU and the CPU, within a pipeline that writes to arrays',
      );
}

/** Enters the module with `operands` in the first records. */
export function enterWith<T>(operands: readonly Operand[], action: (module: NativeModule) => T): T {
  return enter((module) => {
    openRecords(operands.length);
    operands.forEach((operand, index) => writeOperand(index, operand));
    return action(module);
  });
}
