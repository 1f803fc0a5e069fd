import { isAbsent, isList, refuse, toRecord } from '../checks';
import {
  arraySource,
  type CellType,
  countOf,
  denseView,
  type Device,
  type Order,
  parseType,
  zeroedStorage,
} from '../engine';
import { toNumber } from './checks';
import { DeviceArray } from './device-array';

/** 'int', or with its shape 'int[19][53]'. */
export type TypeExpression = CellType | (string & {});

export interface DeviceArrayOptions {
  /** By default that of a typed array or a device array, and otherwise 'float'. */
  type?: TypeExpression;
  /** For a flat list, which is then read in `order`. */
  shape?: ArrayLike<number>;
  order?: Order;
}

function toOrder(order: unknown): Order {
  if (isAbsent(order)) return 'C';
  return order === 'C' || order === 'F'
    ? order
    : refuse('The order', "'C' (row-major) or 'F' (column-major)", order);
}

/** `shape` is empty if neither the expression nor `sizes` has one. */
function toTypeAndShape(expression: unknown, sizes: unknown[]): { type: CellType; shape: number[] } {
  if (typeof expression !== 'string')
    refuse('The type of a device array', "'int', 'uint' or 'float'", expression);
  const { type, shape } = parseType(expression);
  if (shape.length > 0 && sizes.length > 0)
    throw new Error(`The shape is given twice: in the type '${expression}', and beside it`);
  return {
    type,
    shape: [...shape, ...sizes.map((size) => toNumber(size, "Each size in a device array's shape"))],
  };
}

/** `rest` is the sizes, or one list of them, and perhaps an order. */
export function createZeroed(device: Device, expression: unknown, rest: unknown[]): DeviceArray {
  const last = rest[rest.length - 1];
  const order = toOrder(typeof last === 'string' ? rest.pop() : null);
  const { type, shape } = toTypeAndShape(
    expression,
    rest.length === 1 && isList(rest[0]) ? Array.from(rest[0]) : rest,
  );
  const view = denseView(shape, order);
  return new DeviceArray(zeroedStorage(device, type, view), view, order, true);
}

export function createFrom(device: Device, data: unknown, options: unknown): DeviceArray {
  const given = toRecord(options, 'The options of deviceArrayFrom');
  if (!isAbsent(given.shape) && !isList(given.shape)) refuse('The shape', 'a list of sizes', given.shape);
  const order = toOrder(given.order);
  const source = arraySource(device, data);
  const ownType = data instanceof DeviceArray ? data.type : source.type;
  const { type, shape } = toTypeAndShape(given.type ?? ownType, Array.from(given.shape ?? []));
  const view = denseView(shape.length > 0 || given.shape ? shape : source.shape, order);

  const fits =
    source.shape.length === 1
      ? countOf(source) === countOf(view)
      : String(source.shape) === String(view.shape);
  if (!fits) {
    const [from, to] = [source, view].map(({ shape }) => shape.join(', '));
    throw new RangeError(`Data of shape [${from}] does not fit the shape [${to}]`);
  }
  return new DeviceArray(source.store(type, view), view, order, true);
}
