// Calls and results as they cross into the module: `Record` in native/bindings/records.h.

import type { NativeModule } from 'lockstep-native';
import { FORMATS } from './formats';
import type { HostArray } from './host-array';
import type { Layout, Size } from './types';
import type { View } from './views';

export const Kind = { Number: 0, Boolean: 1, HostArray: 2, Unusable: 3, Buffer: 4, View: 5 } as const;

const KIND = 0;
const VALUE = 1;
const ELEMENT = 2;
const VECTOR_CELLS = 3;
const RANK = 4;
const SHAPE = 5;
const STRIDES = 9;
const OFFSET = 13;
const FORMAT = 14;
const TEXTURE_WIDTH = 15;
const TEXTURE_HEIGHT = 16;
const FIELDS = 17;

let heap: Float64Array = new Float64Array(0);
let first = 0;
let capacity = 0;

/** Comes before any writing, and again before reading, since the module's memory may have grown. */
export function openRecords(module: NativeModule, count: number): void {
  if (count > capacity) first = module.records((capacity = count));
  heap = module.HEAPF64;
}

function writeShape(at: number, shape: readonly number[]): void {
  heap[at + RANK] = shape.length;
  for (let axis = 0; axis < shape.length; axis++) heap[at + SHAPE + axis] = shape[axis];
}

export function writeHeader(argumentCount: number, size: Size): void {
  heap[first + VALUE] = argumentCount;
  heap[first + RANK] = size.length;
  for (let axis = 0; axis < 3; axis++)
    heap[first + SHAPE + axis] = typeof size[axis] === 'number' ? size[axis] : NaN;
}

export function writeValue(index: number, kind: number, value: number): void {
  heap[first + index * FIELDS + KIND] = kind;
  heap[first + index * FIELDS + VALUE] = value;
}

export function writeHostArray(index: number, array: HostArray, vectorCells: boolean): void {
  const at = first + index * FIELDS;
  heap[at + KIND] = Kind.HostArray;
  heap[at + ELEMENT] = array.element;
  heap[at + VECTOR_CELLS] = Number(vectorCells);
  writeShape(at, array.shape);
}

export function writeView(index: number, buffer: number, view: View): void {
  const at = first + index * FIELDS;
  writeValue(index, Kind.View, buffer);
  writeShape(at, view.shape);
  for (let axis = 0; axis < view.strides.length; axis++) heap[at + STRIDES + axis] = view.strides[axis];
  heap[at + OFFSET] = view.offset;
}

export const readValue = (index: number): number => heap[first + index * FIELDS + VALUE];

export const readElement = (index: number): number => heap[first + index * FIELDS + ELEMENT];

export function readView(index: number): { shape: number[]; strides: number[]; offset: number } {
  const at = first + index * FIELDS;
  const shape: number[] = [];
  const strides: number[] = [];
  for (let axis = 0; axis < heap[at + RANK]; axis++) {
    shape.push(heap[at + SHAPE + axis]);
    strides.push(heap[at + STRIDES + axis]);
  }
  return { shape, strides, offset: heap[at + OFFSET] };
}

/** Whether the record has one axis of exactly `length`, so that its buffer needs no shaping. */
export function isListOf(index: number, length: number): boolean {
  return heap[first + index * FIELDS + RANK] === 1 && heap[first + index * FIELDS + SHAPE] === length;
}

export function readLayout(index: number): Layout {
  const at = first + index * FIELDS;
  const { shape, strides } = readView(index);
  const format = FORMATS[heap[at + FORMAT]];
  const textureWidth = heap[at + TEXTURE_WIDTH];
  const textureHeight = heap[at + TEXTURE_HEIGHT];
  const length =
    textureWidth * textureHeight * (format === 'floatBytes' ? 1 : 4) ||
    Math.ceil((shape[0] * strides[0]) / 4) * 4;
  return {
    format,
    shape,
    strides,
    vectorCells: heap[at + VECTOR_CELLS] !== 0,
    textureWidth,
    textureHeight,
    length,
  };
}
