import { isAbsent, isList, refuse, toFlag, toRecord } from '../values/checks';
import { HostArray } from '../data/host-array';
import {
  type CellType,
  cellTypeOf,
  copyArray,
  denseView,
  type Device,
  type Order,
  parseType,
  sourceOf,
  toOperand,
  zeroArray,
} from '../engine';
import type { Texture } from '../values/texture';
import { toNumber } from './checks';
import { DeviceArray } from './device-array';
import { mannerOf, recorder, recordingWith, resolved } from './recording';

/** Where an instance keeps arrays of a type. */
type Home = (type: CellType) => Device;

/** 'int', or with its shape 'int[19][53]'. */
export type TypeExpression = CellType | (string & {});

export interface DeviceArrayOptions {
  /** By default that of a typed array or a device array, and otherwise 'float'. */
  type?: TypeExpression;
  /** For a flat list, which is then read in `order`. */
  shape?: ArrayLike<number>;
  order?: Order;
  /** Data that would lose digits throws. By default, as the instance has it. */
  checkPrecision?: boolean;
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
    refuse('The type of a device array', "'int', 'uint', 'byte', 'float' or 'double'", expression);
  const { type, shape } = parseType(expression);
  if (shape.length > 0 && sizes.length > 0)
    throw new Error(`The shape is given twice: in the type '${expression}', and beside it`);
  return {
    type,
    shape: [...shape, ...sizes.map((size) => toNumber(size, "Each size in a device array's shape"))],
  };
}

/** `rest` is the sizes, or one list of them, and perhaps an order. */
export function createZeroed(home: Home, expression: unknown, rest: unknown[]): DeviceArray {
  const last = rest[rest.length - 1];
  const order = toOrder(typeof last === 'string' ? rest.pop() : null);
  const { type, shape } = toTypeAndShape(
    expression,
    rest.length === 1 && isList(rest[0]) ? Array.from(rest[0]) : rest,
  );
  const array = new DeviceArray(zeroArray(home(type), type, denseView(shape, order)), order, true);
  recorder?.adopt(array, false);
  return array;
}

function outlineOf(data: unknown, home: Home): { type: CellType; shape: readonly number[] } {
  if (data instanceof DeviceArray) return data;
  const source = sourceOf(home('float'), data);
  const { element, shape } = source instanceof HostArray ? source : (data as Texture)[toOperand]().layout;
  return { type: cellTypeOf(element), shape };
}

export function createFrom(home: Home, given: unknown, options: unknown): DeviceArray {
  const {
    type: expression,
    shape: sizes,
    order: wanted,
    checkPrecision,
  } = toRecord(options, 'The options of deviceArrayFrom');
  if (!isAbsent(sizes) && !isList(sizes)) refuse('The shape', 'a list of sizes', sizes);
  const asked = isAbsent(expression) ? undefined : toTypeAndShape(expression, []).type;
  const [data, order] = [resolved(given, asked), toOrder(wanted)];
  const own = outlineOf(data, home);
  const { type, shape } = toTypeAndShape(expression ?? own.type, Array.from(sizes ?? []));
  const [device, view] = [home(type), denseView(shape.length > 0 || sizes ? shape : own.shape, order)];
  // In a pipeline, a device array is read afresh on every call. Anything else is known now.
  const isStep = data instanceof DeviceArray;
  const parts = recordingWith(isStep ? recorder : undefined, () => {
    const source = recorder?.operandOf(data, device) ?? sourceOf(device, data);
    const manner = mannerOf(device, []);
    manner.checksPrecision = toFlag(checkPrecision, 'checkPrecision', manner.checksPrecision);
    return copyArray(device, type, view, source, manner);
  });
  const array = new DeviceArray(parts, order, true);
  recorder?.adopt(array, isStep);
  return array;
}
