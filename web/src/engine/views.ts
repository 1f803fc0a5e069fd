// Type expressions and views, which native/arrays parses, cuts and checks.

import type { NativeModule } from 'lockstep-native';
import type { View } from '../data/layout';
import { enter } from './native';
import { openRecords, readView, writeView } from './records';
import type { CellType } from './types';

export type Order = 'C' | 'F';

/** An index, or `[start, stop, step]` of which any may be left out. */
export type Cut = number | readonly (number | null | undefined)[];

/** `shape` is empty for a bare name. */
export const parseType = (text: string): { type: CellType; shape: number[] } =>
  enter((module) => module.parseType(text)) as { type: CellType; shape: number[] };

export const denseView = (shape: readonly number[], order: Order = 'C'): View =>
  derive(null, (module) => module.denseView(shape, Number(order === 'F')));

export const sliceView = (view: View, cuts: Cut[]): View => derive(view, (module) => module.sliceView(cuts));

export const transposeView = (view: View, axes: number[] = []): View =>
  derive(view, (module) => module.transposeView(axes));

/** `isView` is false if the cells would have to be copied to lie so. */
export function reshapeView(view: View, shape: number[]): { view: View; isView: boolean } {
  let isView = false;
  return { view: derive(view, (module) => (isView = module.reshapeView(shape))), isView };
}

/** Each view under the shape that they all broadcast to, and then a dense view of that shape. */
export function broadcastViews(views: View[]): View[] {
  return enter((module) => {
    openRecords(views.length + 1);
    views.forEach((view, index) => writeView(index, -1, view));
    module.broadcastViews(views.length);
    openRecords(views.length + 1);
    return Array.from({ length: views.length + 1 }, (_, index) => readView(index));
  });
}

/** Throws the error for an index that is none along `axis`. */
export const refuseIndex = (view: View, axis: number, index: number): never =>
  derive(view, (module) => module.refuseIndex(axis, index)) as never;

function derive(view: View | null, action: (module: NativeModule) => void): View {
  return enter((module) => {
    openRecords(1);
    if (view) writeView(0, -1, view);
    action(module);
    openRecords(1);
    return readView(0);
  });
}
