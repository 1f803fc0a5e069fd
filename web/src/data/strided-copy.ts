import type { Cells } from './elements';

export interface Strided {
  cells: Cells;
  strides: ArrayLike<number>;
  offset: number;
}

/** Below this length, a loop beats the call of `set`. */
export const SHORT_RUN = 16;

/** Copies every element of `shape` between two arrays that do not overlap. */
export function copyStrided(shape: ArrayLike<number>, from: Strided, to: Strided): void {
  const [source, target] = [from.cells, to.cells];
  const walk = (axis: number, read: number, written: number) => {
    const [length, readStep, writtenStep] = [shape[axis], from.strides[axis], to.strides[axis]];
    if (axis < shape.length - 1) {
      for (let i = 0; i < length; i++) walk(axis + 1, read + i * readStep, written + i * writtenStep);
    } else if (readStep === 1 && writtenStep === 1 && length >= SHORT_RUN) {
      target.set(source.subarray(read, read + length), written);
    } else {
      for (let i = 0; i < length; i++) target[written + i * writtenStep] = source[read + i * readStep];
    }
  };
  walk(0, from.offset, to.offset);
}
