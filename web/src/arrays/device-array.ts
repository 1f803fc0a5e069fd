import { isAbsent, isList, refuse } from '../values/checks';
import {
  type ArrayStorage,
  type ArrayParts,
  copyArray,
  type Cut,
  denseView,
  type Device,
  gpuBufferOf,
  type Order,
  reshapeView,
  sliceView,
  sourceOf,
  toOperand,
  transposeView,
  StorageView,
} from '../engine';
import { countOf, type View } from '../data/layout';
import { CELLS, type Cells, elementOf } from '../data/elements';
import { type Nested, nest } from '../values/rows';
import type { Untyped } from '../values/types';
import { Algorithms, type Found } from './algorithms';
import { distanceOf, refuseSurplus, requireRank, toNumber } from './checks';
import { readItem, writeItem } from './indexable';
import { preview } from './preview';
import { mannerOf, ownerOf, recorder, refuseUnrecordedAccess } from './recording';

const toCell = (value: unknown) =>
  typeof value === 'boolean' ? Number(value) : toNumber(value, 'An element of a device array');

function toCut(given: unknown, axis: number): Cut {
  if (typeof given === 'number') return given;
  const parts = isAbsent(given) ? [] : isList(given) ? Array.from(given) : null;
  if (parts && parts.length <= 3 && parts.every((part) => isAbsent(part) || typeof part === 'number'))
    return parts;
  return refuse(`The slice of axis ${axis}`, 'an index, or [start, stop, step] with numbers', given);
}

/** The least or the greatest cells along an axis, and their indices. */
export type Extremes = Found<DeviceArray>;

/** An array of 1 to 4 axes that lives on the GPU and is written in place, or a view of one. */
export class DeviceArray extends Algorithms<DeviceArray> {
  /** A number if there is one axis, and otherwise a view. */
  [index: number]: Untyped;

  /** A `CellType`. */
  readonly type: Untyped;
  readonly shape: readonly number[];
  /** In elements. */
  readonly strides: readonly number[];
  /** Which end has the smaller stride: 'C' the last axis, and 'F' the first. */
  readonly order: Order;

  readonly #storage: ArrayStorage;
  readonly #view: View;
  readonly #isOwner: boolean;
  #isDeleted = false;

  /** @internal `order` stands where the strides leave it open. */
  constructor({ storage, view }: ArrayParts, order: Order, isOwner = false) {
    super();
    this.#storage = storage;
    this.#view = view;
    this.#isOwner = isOwner;
    const lead = Math.abs(view.strides[0]) - Math.abs(view.strides[view.strides.length - 1]);
    this.type = storage.type;
    this.shape = view.shape.slice();
    this.strides = view.strides.slice();
    this.order = lead === 0 ? order : lead > 0 ? 'C' : 'F';
  }

  get length(): number {
    return this.#view.shape[0];
  }

  get deleted(): boolean {
    return this.#isDeleted || this.#storage.isDeleted;
  }

  /** On WebGPU, once the device has opened, the `GPUBuffer` of the whole array. Otherwise null. */
  get buffer(): Untyped {
    return this.deleted ? null : gpuBufferOf(this.#storage);
  }

  /** Of the first cell in `buffer`, in elements. */
  get offset(): number {
    return this.#view.offset;
  }

  get(...indices: number[]): number {
    refuseUnrecordedAccess();
    return this.storage.get(this.#positionOf(indices, indices.length));
  }

  /** Takes an index for each axis and then the value, which is converted as by a typed array. */
  set(...indicesAndValue: number[]): void {
    const count = Math.max(indicesAndValue.length - 1, 0);
    this.#write(this.#positionOf(indicesAndValue, count), indicesAndValue[count]);
  }

  /** A view. For each axis: `[start, stop, step]`, of which any may be left out; null for all; or one index. */
  slice(...cuts: (Cut | null | undefined)[]): DeviceArray {
    return new DeviceArray(
      { storage: this.storage, view: sliceView(this.#view, cuts.map(toCut)) },
      this.order,
    );
  }

  /** A view with the axes in this order, or else reversed. */
  transpose(...axes: number[]): DeviceArray {
    const order = axes.flat().map((axis) => toNumber(axis, 'An axis'));
    return new DeviceArray({ storage: this.storage, view: transposeView(this.#view, order) }, this.order);
  }

  /** A copy of the values, nested, with typed arrays as rows. In modes 'webgpu' and 'auto', a promise of it. */
  toArray(): Untyped {
    refuseUnrecordedAccess();
    const { awaits, calls } = this.#storage.device;
    return awaits ? calls.track(async () => this.nested(await this.read())) : this.toArrayNow();
  }

  /** @internal On WebGPU it needs the mirror. */
  toArrayNow(): unknown {
    const cells = new CELLS[this.#storage.type](countOf(this.#view));
    this.storage.read(this.#view, cells);
    return this.nested(cells);
  }

  /** @internal Cells in row-major order, or else zeros, in the array's shape. */
  nested(cells: Cells = new CELLS[this.#storage.type](countOf(this.#view))): unknown {
    return nest(cells, [...this.#view.shape].reverse());
  }

  /**
   * The values as they are now, flat and in row-major order, without blocking the page. They land in
   * `destination` if there is one, which must be as long and of the array's type.
   */
  read<Flat extends Cells = Float32Array | Int32Array | Uint32Array>(destination?: Flat): Promise<Flat> {
    refuseUnrecordedAccess();
    return this.#storage.device.calls.track(async () => {
      const [Class, length] = [CELLS[this.#storage.type], countOf(this.#view)];
      const cells = destination ?? new Class(length);
      const element = elementOf(cells);
      if (element === undefined) refuse('The destination', `a typed array (${Class.name})`, cells);
      if (element !== Class.name || cells.length !== length)
        throw new Error(
          `The destination must be ${Class.name}(${length}), but it is ${element}(${cells.length})`,
        );
      await this.storage.readLater(this.#view, cells);
      return cells as Flat;
    });
  }

  /** Replaces the values with those of `source`, which has the array's shape or is flat, in row-major order. */
  write(source: object): this {
    return this.#assign(source, false);
  }

  /** Sets every cell to `value`, which is converted as by a typed array. */
  fill(value: number, ...surplus: []): this {
    refuseSurplus(surplus, 'fill takes only the value: fill a slice instead');
    return this.#assign(value, true);
  }

  /** The same cells under another shape, of which one size may be -1. A view if they lie in row-major order, and otherwise a copy. */
  reshape(...shape: (number | readonly number[])[]): DeviceArray {
    const sizes = shape.flat().map((size) => toNumber(size, "Each size in a device array's shape"));
    const { view, isView } = reshapeView(this.#view, sizes);
    if (isView) return new DeviceArray({ storage: this.storage, view }, 'C');
    return this.adopt({ storage: this.copy().storage, view: { ...view, offset: 0 } });
  }

  /** @internal In row-major order. */
  copy(): DeviceArray {
    const { device, type } = this.storage;
    return this.adopt(
      copyArray(device, type, denseView(this.shape), this[toOperand](), mannerOf(device, [this])),
    );
  }

  /** @internal Takes over the result of an operation. */
  adopt(parts: ArrayParts): DeviceArray {
    const array = new DeviceArray(parts, 'C', true);
    recorder?.adopt(array, true);
    return array;
  }

  /** The values as plain arrays. */
  toJSON(): Nested<number[]> {
    return Array.from(this, (item: number | DeviceArray) =>
      typeof item === 'number' ? item : item.toJSON(),
    ) as [];
  }

  /** Frees the memory, which ends its views too. On a view it ends only that view. Harmless when repeated. */
  delete(): void {
    if (recorder?.owns(this)) return; // the pipeline needs it on every call
    this.#isDeleted = true;
    if (this.#isOwner) this.#storage.handle.close();
  }

  *[Symbol.iterator](): Generator<Untyped, void> {
    for (let i = 0; i < this.length; i++) yield this[readItem](i);
  }

  /** Its type and its first and last values: `int[2][3] [[1, 2, 3], [4, 5, 6]]`. */
  override toString(): string {
    return `${this.type}[${this.shape.join('][')}] ${this.deleted ? '(deleted)' : this.#preview()}`;
  }

  /** @internal */
  [Symbol.for('nodejs.util.inspect.custom')](): string {
    return this.toString();
  }

  /** @internal Throws if it was deleted. */
  get storage(): ArrayStorage {
    if (this.#isDeleted) throw new Error('This device array was deleted');
    this.#storage.requireLive();
    return this.#storage;
  }

  /** @internal */
  get device(): Device {
    return this.#storage.device;
  }

  /** @internal */
  get view(): View {
    return this.#view;
  }

  /** @internal */
  [toOperand](): StorageView {
    return new StorageView(this.storage, this.#view);
  }

  /** @internal */
  [readItem](index: number): number | DeviceArray {
    const { storage } = this;
    const offset = this.#view.offset + distanceOf(this.#view, 0, index);
    if (this.#view.shape.length === 1) return this.get(index);

    const [shape, strides] = [this.#view.shape.slice(1), this.#view.strides.slice(1)];
    return new DeviceArray({ storage, view: { shape, strides, offset } }, this.order);
  }

  /** @internal */
  [writeItem](index: number, value: unknown): void {
    this.#write(this.#positionOf([index], 1), value);
  }

  #preview(): string {
    const { device, hasMirror } = this.#storage;
    return device.awaits && !hasMirror
      ? '(on the device: await read() to see it)'
      : preview(this, this.type === 'double');
  }

  #positionOf(indices: unknown[], count: number): number {
    requireRank(this.#view, count, 'indices');
    let position = this.#view.offset;
    for (let axis = 0; axis < count; axis++) position += distanceOf(this.#view, axis, indices[axis]);
    return position;
  }

  #assign(source: unknown, fills: boolean): this {
    const { storage } = this;
    const operand =
      recorder?.operandOf(source, storage.device) ??
      (fills ? toCell(source) : sourceOf(storage.device, source));
    storage.write(this.#view, operand, fills, mannerOf(storage.device, [this], this));
    return this;
  }

  #write(position: number, value: unknown): void {
    refuseUnrecordedAccess();
    this.storage.set(position, toCell(value), ownerOf(this.device).checkPrecision);
  }
}
