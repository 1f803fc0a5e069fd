// Calls and results as they cross into the module: `Record` in native/bindings/records.h.

import type { Cells, Element, Format } from '../data/elements';
import type { HostArray } from '../data/host-array';
import type { Layout, View } from '../data/layout';
import { shapeResult, type Values } from '../data/results';
import { describeValue } from '../data/write-rows';
import { host } from './host';
import { native, protocol } from './native';
import type { Size } from './types';

let heap: Float64Array = new Float64Array(0);
let first = 0;
let capacity = 0;
let fields: Record<string, number>;
let elements: Element[];
let formats: Format[];

/** Comes before any writing, and again before reading, since the module's memory may have grown. */
export function openRecords(count: number): void {
  if (count <= capacity && heap.length > 0) return;
  const module = native();
  first = module._lockstep_records((capacity = Math.max(count, capacity)));
  heap = module.HEAPF64;
  ({ fields } = protocol);
  elements ??= Object.keys(protocol.elements) as Element[];
  formats ??= Object.keys(protocol.formats) as Format[];
}

const startOf = (index: number): number => first + index * fields.end;

function writeShape(at: number, shape: readonly number[]): void {
  heap[at + fields.rank] = shape.length;
  for (let axis = 0; axis < shape.length; axis++) heap[at + fields.shape + axis] = shape[axis];
}

function refuseSize(axis: number, size: unknown): never {
  throw new RangeError(
    `The output's size along ${'xyz'[axis]} must be a whole number of at least 1, not ${describeValue(size)}`,
  );
}

export function writeHeader(argumentCount: number, size: Size): void {
  heap[first + fields.value] = argumentCount;
  heap[first + fields.rank] = size.length;
  for (let axis = 0; axis < 3; axis++) {
    const extent = axis < size.length ? size[axis] : 1;
    heap[first + fields.shape + axis] = typeof extent === 'number' ? extent : refuseSize(axis, extent);
  }
}

export function writeValue(index: number, kind: number, value: number): void {
  const at = startOf(index);
  heap[at + fields.kind] = kind;
  heap[at + fields.value] = value;
}

/** `value` is what the host knows it by. */
export function writeHostArray(index: number, array: HostArray, value: number): void {
  const at = startOf(index);
  heap[at + fields.kind] = protocol.kinds.hostArray;
  heap[at + fields.value] = value;
  heap[at + fields.element] = protocol.elements[array.element];
  heap[at + fields.vectorCells] = array.vectorCells ? 1 : 0;
  heap[at + fields.ragged] = array.ragged ? 1 + protocol.elements[array.ragged] : 0;
  writeShape(at, array.shape);
}

export function writeView(index: number, storage: number, view: View): void {
  const at = startOf(index);
  writeValue(index, protocol.kinds.view, storage);
  writeShape(at, view.shape);
  for (let axis = 0; axis < view.strides.length; axis++)
    heap[at + fields.strides + axis] = view.strides[axis];
  heap[at + fields.offset] = view.offset;
}

export const readValue = (index: number): number => heap[startOf(index) + fields.value];

export function readView(index: number): { shape: number[]; strides: number[]; offset: number } {
  const at = startOf(index);
  const shape: number[] = [];
  const strides: number[] = [];
  for (let axis = 0; axis < heap[at + fields.rank]; axis++) {
    shape.push(heap[at + fields.shape + axis]);
    strides.push(heap[at + fields.strides + axis]);
  }
  return { shape, strides, offset: heap[at + fields.offset] };
}

export function readLayout(index: number): Layout {
  const at = startOf(index);
  const { shape, strides } = readView(index);
  return {
    element: elements[heap[at + fields.element]],
    format: formats[heap[at + fields.format]],
    shape,
    strides,
    vectorCells: heap[at + fields.vectorCells] !== 0,
    textureWidth: heap[at + fields.textureWidth],
    textureHeight: heap[at + fields.textureHeight],
    pitch: heap[at + fields.pitch],
    length: heap[at + fields.length],
  };
}

/** These two take over the cells of a result, so each record gives them once. */
export const takeCells = (index: number): Cells => host.take(readValue(index)) as Cells;

export function takeValues(index: number, isFlat = false): Values {
  const at = startOf(index);
  const cells = host.take(heap[at + fields.value]) as Cells;
  const isList = heap[at + fields.rank] === 1 && heap[at + fields.shape] === cells.length;
  if (isList && cells[Symbol.toStringTag] === elements[heap[at + fields.element]]) return cells;
  return shapeResult(cells, { ...readLayout(index), isFlat });
}
