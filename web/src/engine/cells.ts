// The host's copy of a device array.

import type { EngineDevice } from './device';
import { type CellType, countOf, type View } from './views';

export type Cells = Float32Array | Int32Array | Uint32Array;

/** In the order of `compile::CellType`. */
export const CELLS = { float: Float32Array, int: Int32Array, uint: Uint32Array };

export const typeNumber = (type: CellType): number => Object.keys(CELLS).indexOf(type);

/** Whether whole numbers of this type are held as floats, and so need `requireExact`. */
export const losesBits = (device: EngineDevice, type: CellType): boolean =>
  device.backend === 'webgl' && type !== 'float';

export function requireExact(whole: number): void {
  if (Math.abs(whole) <= 2 ** 24) return;
  throw new RangeError(
    `${whole} would lose bits: it is beyond the 24 bits that WebGL1 holds exactly\n` +
      "hint: modes 'webgl2' and 'cpu' have 32-bit integers",
  );
}

/** A copy of what `view` sees, in row-major order. */
export function gather(cells: Cells, view: View): Cells {
  const { shape, strides } = view;
  const copy = new (cells.constructor as new (length: number) => Cells)(countOf(view));
  let to = 0;
  const walk = (axis: number, from: number) => {
    const stride = strides[axis];
    const isLast = axis === shape.length - 1;
    for (let left = shape[axis]; left > 0; left--, from += stride) {
      if (isLast) copy[to++] = cells[from];
      else walk(axis + 1, from);
    }
  };
  walk(0, view.offset);
  return copy;
}
