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
