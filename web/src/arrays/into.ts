// `kernel.into`: a kernel computes into a temporary, which is then placed. So it reads its arguments as they were.

import { isAbsent, isList, refuse, toRecord } from '../checks';
import type { View } from '../engine';
import { isRecording } from '../kernel/callable';
import type { Kernel } from '../kernel/kernel';
import type { KernelVariable } from '../types';
import { isIndex, refuseIndex, requireRank } from './checks';
import { DeviceArray } from './device-array';

export interface IntoOptions {
  /** A list of indices for each axis of the target. Thread x writes the cell that their items x name. */
  at?: readonly (ArrayLike<number> | DeviceArray)[];
}

/** Runs the kernel, and returns the target. */
export type Writer = (...args: KernelVariable[]) => DeviceArray;

function requireLocal(kernel: Kernel, array: DeviceArray, what: string): void {
  if (array.storage.device !== kernel.device)
    throw new Error(`${what} is a device array of another GPU instance, or of another context`);
}

/** Item i of a list of indices is `items[offset + i * stride]`. */
interface Indices {
  items: ArrayLike<unknown>;
  offset: number;
  stride: number;
  length: number;
}

/** A device array is read through its mirror, so indices that came from the host cost no readback. */
function indicesOf(kernel: Kernel, list: unknown, axis: number): Indices {
  if (isList(list)) return { items: list, offset: 0, stride: 1, length: list.length };
  const what = `at[${axis}]`;
  if (!(list instanceof DeviceArray)) refuse(what, 'a list of indices', list);
  requireLocal(kernel, list, what);
  const { shape, strides, offset } = list.view;
  if (shape.length !== 1) throw new RangeError(`${what} must have one axis, but it has ${shape.length}`);
  return { items: list.storage.cells, offset, stride: strides[0], length: shape[0] };
}

function positionsOf(view: View, lists: Indices[]): Int32Array {
  const positions = new Int32Array(lists[0].length).fill(view.offset);
  lists.forEach(({ items, offset, stride, length }, axis) => {
    if (length !== positions.length) {
      throw new RangeError(
        `The index arrays differ in length: at[0] has ${positions.length}, and at[${axis}] ${length}`,
      );
    }
    const [extent, distance] = [view.shape[axis], view.strides[axis]];
    for (let i = 0; i < length; i++) {
      const index = items[offset + i * stride];
      if (!isIndex(index, extent)) refuseIndex(view, axis, index, `Cannot scatter to at[${axis}][${i}]: `);
      positions[i] += index * distance;
    }
  });
  return positions;
}

export function writerInto(kernel: Kernel, target: unknown, options: unknown): Writer {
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

  return (...args) => {
    if (isRecording())
      throw new Error('A pipeline cannot record a write into a device array: call it outside');
    const { storage } = target;
    requireLocal(kernel, target, 'The target of into');
    const positions = at
      ? positionsOf(
          view,
          at.map((list, axis) => indicesOf(kernel, list, axis)),
        )
      : null;
    if (positions?.length === 0) return target;

    const size = positions ? [positions.length] : [...view.shape].reverse();
    const [values] = kernel.compiledFor(storage.type).runResident(args, size);
    try {
      if (values.layout.vectorCells)
        throw new Error('A kernel that writes into an array must return a number, not a vector');
      if (positions) storage.scatter(values, positions);
      else storage.place(values, view);
    } finally {
      values.release();
    }
    return target;
  };
}
