// A padded buffer as nested rows.

import type { Cells } from './elements';
import type { Layout } from './layout';

/** A result: rows are views of one buffer. With vector cells, each cell is a row. */
export type Values = Float32Array | Int32Array | Uint32Array | Values[];

type Row = Exclude<Values, Values[]>;
type RowClass = new (buffer: ArrayBufferLike, byteOffset: number, length: number) => Row;

/** The rows are views of `array`, so nothing is copied, but for a picture, whose bytes become 0 to 1. */
export function shapeResult(array: Cells, { shape, strides, format }: Layout): Values {
  const numbers = format === 'unorm8' ? Float32Array.from(array, (byte) => byte / 255) : (array as Row);
  const last = shape.length - 1;
  if (last === 0 && numbers.length === shape[0]) return numbers;

  const { buffer } = numbers;
  const View = numbers.constructor as RowClass;
  const nest = (axis: number, position: number): Values => {
    if (axis === last) return new View(buffer, position * 4, shape[last]);
    const rows = new Array<Values>(shape[axis]);
    for (let i = 0; i < rows.length; i++) rows[i] = nest(axis + 1, position + i * strides[axis]);
    return rows;
  };
  return nest(0, 0);
}

/** New lists, which a caller may change, of the same rows. */
function relisted(values: Values): Values {
  if (!Array.isArray(values)) return values;
  return Array.isArray(values[0]) ? values.map(relisted) : values.slice();
}

/** A result that each call overwrites. Making its rows again would cost as much as a light kernel. */
export class ReusedResult {
  array: Cells | undefined;
  private shape = '';
  private values: Values = [];

  shaped(array: Cells, layout: Layout): Values {
    const shape = layout.shape.join();
    if (array !== this.array || shape !== this.shape) this.values = shapeResult(array, layout);
    this.array = array;
    this.shape = shape;
    return relisted(this.values);
  }
}
