// Type expressions and views, which native/arrays parses, cuts and checks.

import type { NativeModule } from 'lockstep-native';
import { enter } from './native';
import { openRecords, readView, writeView } from './records';

export type CellType = 'float' | 'int' | 'uint';
export type Order = 'C' | 'F';

/** Elements `offset + sum(index * stride)` of a storage. */
export interface View {
  readonly shape: readonly number[];
  readonly strides: readonly number[];
  readonly offset: number;
}

/** An index, or `[start, stop, step]` of which any may be left out. */
export type Cut = number | readonly (number | null | undefined)[];

export const countOf = ({ shape }: Pick<View, 'shape'>): number => shape.reduce((cells, n) => cells * n, 1);

/** `shape` is empty for a bare name. */
export const parseType = (text: string): { type: CellType; shape: number[] } =>
  enter((module) => module.parseType(text)) as { type: CellType; shape: number[] };

export const denseView = (shape: readonly number[], order: Order = 'C'): View =>
  derive(null, (module) => module.denseView(shape, Number(order === 'F')));

export const sliceView = (view: View, cuts: Cut[]): View => derive(view, (module) => module.sliceView(cuts));

export const transposeView = (view: View, axes: number[] = []): View =>
  derive(view, (module) => module.transposeView(axes));

function derive(view: View | null, action: (module: NativeModule) => void): View {
  return enter((module) => {
    openRecords(module, 1);
    if (view) writeView(0, -1, view);
    action(module);
    openRecords(module, 1);
    return readView(0);
  });
}
