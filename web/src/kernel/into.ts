// `kernel.into`: checks what it is given. native/graph/writes.h does the rest.

import { requireRank } from '../arrays/checks';
import { DeviceArray } from '../arrays/device-array';
import { HostArray } from '../data/host-array';
import {
  type ArrayStorage,
  classify,
  type Device,
  type Operand,
  type StorageView,
  toOperand,
} from '../engine';
import { isAbsent, isList, refuse, toRecord } from '../values/checks';
import { gathered, refuseRecordedWrite } from '../values/interception';

export interface IntoOptions {
  /** A list of indices for each axis of the target. Thread x writes the cell that their items x name. */
  at?: readonly (ArrayLike<number> | DeviceArray)[];
}

/** What `into` needs of a kernel. */
interface Source {
  readonly device: Device;
  readonly graphical: boolean;
  readonly subKernels: unknown;
  writeInto(
    args: unknown[],
    target: StorageView,
    type: ArrayStorage['type'],
    at: Operand[],
  ): Promise<unknown> | undefined;
}

function requireLocal({ device }: Source, array: DeviceArray, what: string): void {
  if (array.storage.device !== device)
    throw new Error(`${what} is a device array of another GPU instance, or of another context`);
}

function indicesOf(kernel: Source, list: unknown, axis: number): Operand {
  // Whatever its items are, so that the engine can name one that is no index.
  if (isList(list)) return new HostArray('Array', [list.length], list, list.length);
  if (!(list instanceof DeviceArray)) refuse(`at[${axis}]`, 'a list of indices', list);
  requireLocal(kernel, list, `at[${axis}]`);
  return classify(list);
}

export function writerInto(
  kernel: Source,
  target: unknown,
  options: unknown,
): (...args: unknown[]) => DeviceArray {
  if (!(target instanceof DeviceArray)) refuse('The target of into', 'a device array', target);
  requireLocal(kernel, target, 'The target of into');
  if (kernel.graphical || kernel.subKernels)
    throw new Error('A graphical kernel or a kernel map cannot write into an array');

  const { view } = target;
  const { at } = toRecord(options, 'The options of into');
  if (!isAbsent(at)) {
    if (!Array.isArray(at)) refuse('at', 'a list with an index array for each axis', at);
    requireRank(view, at.length, 'index arrays');
  } else if (view.shape.length > 3) {
    throw new RangeError(
      'A kernel has at most 3 axes, and the target has 4: write into each target[i], or scatter',
    );
  }

  const write = (args: unknown[]) => {
    requireLocal(kernel, target, 'The target of into');
    const lists = at?.map((list, axis) => indicesOf(kernel, list, axis)) ?? [];
    return kernel.writeInto(args, target[toOperand](), target.type, lists)?.then(() => target) ?? target;
  };
  const { awaits, calls } = kernel.device;
  return (...args) => {
    refuseRecordedWrite();
    if (awaits && !gathered) return calls.track(() => write(args)) as never;
    const written = write(args);
    gathered?.push(written);
    return target;
  };
}
