// `kernel.into`: checks what it is given. native/graph/writes.h does the rest.

import { requireRank } from '../arrays/checks';
import { DeviceArray } from '../arrays/device-array';
import { mannerOf, recorder, resolved } from '../arrays/recording';
import { HostArray } from '../data/host-array';
import {
  type Call,
  type CellType,
  classifyFor,
  type Device,
  type EngineKernel,
  type Operand,
  toOperand,
} from '../engine';
import { isAbsent, isList, refuse, toChoice, toFlag, toRecord } from '../values/checks';
import { gathered } from '../values/interception';
import { warnOfUnknownNames } from '../values/names';

export interface IntoOptions {
  /** A list of indices for each axis of the target. Thread x writes the cell that their items x name. */
  at?: readonly (ArrayLike<number> | DeviceArray)[];
  /** With `at`: each value is joined to the cell that it names, where otherwise the last would replace it. */
  combine?: 'add' | 'min' | 'max';
  /** The kernel returns vectors, which fill the target's last axis. */
  vectors?: boolean;
}

/** What `into` needs of a kernel. */
export interface Source {
  readonly device: Device;
  readonly graphical: boolean;
  readonly subKernels: unknown;
  sendForArray<Result>(
    args: unknown[],
    type: CellType,
    way: (kernel: EngineKernel, call: Call) => Result,
  ): Result;
}

function requireLocal({ device }: Source, target: DeviceArray): void {
  const { owner, backend } = target.storage.device;
  if (target.device === device) return;
  if (owner !== device.owner || (backend === 'cpu') === (device.backend === 'cpu'))
    throw new Error('The target of into is a device array of another GPU instance, or of another context');
  throw new Error(
    `The target of into is on the ${backend === 'cpu' ? 'CPU' : 'GPU'}, and the kernel is not\n` +
      "hint: only a kernel of precision 'double' writes to doubles, and it writes only to arrays on the CPU",
  );
}

function indicesOf({ device }: Source, list: unknown, axis: number): Operand {
  // Whatever its items are, so that the engine can name one that is no index.
  if (isList(list))
    return recorder?.operandOf(list, device) ?? new HostArray('Array', [list.length], list, list.length);
  if (!(list instanceof DeviceArray)) refuse(`at[${axis}]`, 'a list of indices', list);
  const operand = classifyFor(device, list, !recorder);
  if (list.device === device || operand instanceof HostArray) return operand;
  throw new Error(`at[${axis}] is a device array of another GPU instance, or of another context`);
}

function checked(options: unknown, { view }: DeviceArray) {
  const given = toRecord(options, 'The options of into');
  warnOfUnknownNames(given, ['at', 'combine', 'vectors']);
  const { at } = given;
  const combine = isAbsent(given.combine)
    ? 'replace'
    : toChoice(given.combine, 'combine', ['add', 'min', 'max']);
  const vectors = toFlag(given.vectors, 'vectors');
  const axes = view.shape.length - Number(vectors);
  if (!isAbsent(at)) {
    if (!Array.isArray(at)) refuse('at', 'a list with an index array for each axis', at);
    if (vectors)
      throw new Error('into cannot take both at and vectors: scatter each component to its own view');
    requireRank(view, at.length, 'index arrays');
  } else if (combine !== 'replace') {
    throw new Error('combine needs at, the indices of the cells that the values are joined to');
  } else if (axes > 3) {
    throw new RangeError(
      'A kernel has at most 3 axes, and the target has 4: write into each target[i], or scatter',
    );
  } else if (axes < 1) {
    throw new RangeError(
      'With vectors: true the target needs an axis for the cells, before that of their components',
    );
  }
  return { at: (at ?? []) as unknown[], combine, vectors } as const;
}

export function writerInto(
  kernel: Source,
  given: unknown,
  options: unknown,
): (...args: unknown[]) => DeviceArray {
  const target = resolved(given);
  if (!(target instanceof DeviceArray)) refuse('The target of into', 'a device array', target);
  requireLocal(kernel, target);
  if (kernel.graphical || kernel.subKernels)
    throw new Error('A graphical kernel or a kernel map cannot write into an array');
  const { at, combine, vectors } = checked(options, target);

  const write = (args: unknown[]) => {
    requireLocal(kernel, target);
    // Floats keep an index that is not whole, so that it is refused. Only a long axis needs more digits.
    const lists = at.map((list, axis) => resolved(list, target.shape[axis] > 2 ** 24 ? 'int' : undefined));
    const placing = {
      target: target[toOperand](),
      at: lists.map((list, axis) => indicesOf(kernel, list, axis)),
      combine,
      vectors,
    };
    const manner = mannerOf(
      kernel.device,
      [target, ...lists.filter((list) => list instanceof DeviceArray)],
      target,
    );
    const written = kernel.sendForArray(args, target.storage.type, (variant, call) =>
      variant.runInto(call, placing, manner),
    );
    return written?.then(() => target) ?? target;
  };
  const { awaits, calls } = kernel.device;
  return (...args) => {
    if (awaits && !gathered && !recorder) return calls.track(() => write(args)) as never;
    const written = write(args);
    gathered?.push(written);
    return target;
  };
}
