import { isAbsent, isList, refuse, toRecord } from '../values/checks';
import { HostArray } from '../data/host-array';
import {
  type CellType,
  cellTypeOf,
  createArray,
  denseView,
  type Device,
  type Order,
  parseType,
  sourceOf,
  toOperand,
} from '../engine';
import { Texture } from '../values/texture';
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
  return new DeviceArray(createArray(device, type, denseView(shape, order)), order, true);
}

export function createFrom(device: Device, data: unknown, options: unknown): DeviceArray {
  const given = toRecord(options, 'The options of deviceArrayFrom');
  if (!isAbsent(given.shape) && !isList(given.shape)) refuse('The shape', 'a list of sizes', given.shape);
  const order = toOrder(given.order);
  const source = sourceOf(device, data);
  const own =
    source instanceof HostArray
      ? { type: cellTypeOf(source.element), shape: source.shape }
      : describeResident(data);
  const { type, shape } = toTypeAndShape(given.type ?? own.type, Array.from(given.shape ?? []));
  const view = denseView(shape.length > 0 || given.shape ? shape : own.shape, order);
  return new DeviceArray(createArray(device, type, view, source), order, true);
}

const describeResident = (data: unknown): { type: CellType; shape: readonly number[] } =>
  data instanceof Texture ? { type: 'float', shape: data[toOperand]().layout.shape } : (data as DeviceArray);
