// A padded buffer as nested rows.

import { type Cells, type CellsClass, TYPED_ARRAYS } from './elements';
import { countOf, type Layout } from './layout';

/** A result: rows are views of one buffer. With vector cells, each cell is a row. */
export type Values = Cells | Values[];

/** A device holds bytes in words, WebGL1 holds whole numbers in floats, and a picture's bytes mean 0 to 1. */
function asElements(array: Cells, { element, format }: Layout): Cells {
  if (format === 'unorm8') return Float32Array.from(array, (byte) => byte / 255);
  const Class = TYPED_ARRAYS[element as 'Int32Array'] as unknown as CellsClass | undefined;
  return !Class || array instanceof Class ? array : new Class(array);
}

function withoutPadding(cells: Cells, layout: Layout): Cells {
  const { shape, pitch } = layout;
  const [count, width] = [countOf(layout), shape[shape.length - 1]];
  if (cells.length === count) return cells;
  if (shape.length === 1 || pitch === width) return cells.slice(0, count);
  const flat = new (cells.constructor as CellsClass)(count);
  for (let to = 0, row = 0; to < count; row += pitch)
    for (let i = 0; i < width; i++) flat[to++] = cells[row + i];
  return flat;
}

/** The rows are views of `array`, unless its numbers must be converted. */
export function shapeResult(array: Cells, layout: Layout): Values {
  const { shape, strides } = layout;
  const cells = asElements(array, layout);
  if (layout.isFlat) return withoutPadding(cells, layout);
  const last = shape.length - 1;
  if (last === 0 && cells.length === shape[0]) return cells;

  const { buffer, BYTES_PER_ELEMENT } = cells;
  const View = cells.constructor as CellsClass;
  const nest = (axis: number, position: number): Values => {
    if (axis === last) return new View(buffer, position * BYTES_PER_ELEMENT, shape[last]);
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
    const areViews = array[Symbol.toStringTag] === layout.element;
    if (array !== this.array || shape !== this.shape || !areViews) this.values = shapeResult(array, layout);
    this.array = array;
    this.shape = shape;
    return relisted(this.values);
  }
}
