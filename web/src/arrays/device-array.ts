import { isAbsent, isList, refuse } from '../values/checks';
import {
  type ArrayStorage,
  type ArrayParts,
  CELLS,
  type CellsOfArray,
  type CellType,
  type Cut,
  gpuBufferOf,
  type Order,
  type Reduction,
  sliceView,
  toOperand,
  transposeView,
  StorageView,
} from '../engine';
import { countOf, type View } from '../data/layout';
import { elementOf } from '../data/elements';
import { refuseRecordedWrite } from '../values/interception';
import { type Nested, nest } from '../values/rows';
import type { Untyped } from '../values/types';
import { distanceOf, requireRank, toNumber } from './checks';
import { Indexable, readItem, writeItem } from './indexable';
import { preview } from './preview';

/** The least or the greatest cell. `index` is its row-major position within the view. */
export interface Extreme {
  value: number;
  index: number;
  coordinates: number[];
}

/** @internal */
export function extremeAt(value: number, index: number, shape: readonly number[]): Extreme {
  const coordinateAlong = (length: number, axis: number) =>
    Math.floor(index / countOf({ shape: shape.slice(axis + 1) })) % length;
  return { value, index, coordinates: shape.map(coordinateAlong) };
}

/** The same for every line along an axis. */
export interface Extremes {
  value: DeviceArray;
  index: DeviceArray;
}

type Reduced = number[] | DeviceArray[];

const first = ([value]: Reduced) => value;

function toCut(given: unknown, axis: number): Cut {
  if (typeof given === 'number') return given;
  const parts = isAbsent(given) ? [] : isList(given) ? Array.from(given) : null;
  if (parts && parts.length <= 3 && parts.every((part) => isAbsent(part) || typeof part === 'number'))
    return parts;
  return refuse(`The slice of axis ${axis}`, 'an index, or [start, stop, step] with numbers', given);
}

/** An array of 1 to 4 axes that lives on the GPU and is written in place, or a view of one. */
export class DeviceArray extends Indexable {
  /** A number if there is one axis, and otherwise a view. */
  [index: number]: Untyped;

  readonly type: CellType;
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
    const { awaits, calls } = this.#storage.device;
    return awaits ? calls.track(async () => this.nested(await this.read())) : this.toArrayNow();
  }

  /** @internal On WebGPU it needs the mirror. */
  toArrayNow(): unknown {
    const cells = new CELLS[this.type](countOf(this.#view));
    this.storage.read(this.#view, cells);
    return this.nested(cells);
  }

  /** @internal Cells in row-major order, or else zeros, in the array's shape. */
  nested(cells: CellsOfArray = new CELLS[this.type](countOf(this.#view))): unknown {
    return nest(cells, [...this.#view.shape].reverse());
  }

  /**
   * The values as they are now, flat and in row-major order, without blocking the page. They land in
   * `destination` if there is one, which must be as long and of the array's type.
   */
  read<Cells extends CellsOfArray = CellsOfArray>(destination?: Cells): Promise<Cells> {
    return this.#storage.device.calls.track(async () => {
      const [Class, length] = [CELLS[this.type], countOf(this.#view)];
      const cells = destination ?? new Class(length);
      const element = elementOf(cells);
      if (element === undefined) refuse('The destination', `a typed array (${Class.name})`, cells);
      if (element !== Class.name || cells.length !== length)
        throw new Error(
          `The destination must be ${Class.name}(${length}), but it is ${element}(${cells.length})`,
        );
      await this.storage.readLater(this.#view, cells);
      return cells as Cells;
    });
  }

  /** Replaces the values with those of `source`, which has the array's shape or is flat, in row-major order. */
  write(source: object): this {
    refuseRecordedWrite();
    this.storage.write(this.#view, source);
    return this;
  }

  /** The values as plain arrays. */
  toJSON(): Nested<number[]> {
    return Array.from(this, (item: number | DeviceArray) =>
      typeof item === 'number' ? item : item.toJSON(),
    ) as [];
  }

  // In modes 'webgpu' and 'auto' each of these gives a promise if it has no axis.

  sum(): number;
  sum(axis: number): DeviceArray;
  sum(axis?: number): number | DeviceArray {
    return this.#reduce('sum', axis, first);
  }

  min(): number;
  min(axis: number): DeviceArray;
  min(axis?: number): number | DeviceArray {
    return this.#reduce('min', axis, first);
  }

  max(): number;
  max(axis: number): DeviceArray;
  max(axis?: number): number | DeviceArray {
    return this.#reduce('max', axis, first);
  }

  /** The first of equals wins, and NaN beats any number. */
  argmin(): Extreme;
  argmin(axis: number): Extremes;
  argmin(axis?: number): Extreme | Extremes {
    return this.#reduce('argmin', axis, (found) => this.#extremeOf(found));
  }

  /** The first of equals wins, and NaN beats any number. */
  argmax(): Extreme;
  argmax(axis: number): Extremes;
  argmax(axis?: number): Extreme | Extremes {
    return this.#reduce('argmax', axis, (found) => this.#extremeOf(found));
  }

  /** Running sums along an axis. Without one, a list of those of all cells in row-major order. */
  cumsum(axis?: number): DeviceArray {
    return this.#reduceToArrays('cumsum', axis)[0];
  }

  /** Frees the memory, which ends its views too. On a view it ends only that view. Harmless when repeated. */
  delete(): void {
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
    if (this.#view.shape.length === 1) return storage.get(offset);

    const [shape, strides] = [this.#view.shape.slice(1), this.#view.strides.slice(1)];
    return new DeviceArray({ storage, view: { shape, strides, offset } }, this.order);
  }

  /** @internal */
  [writeItem](index: number, value: unknown): void {
    this.#write(this.#positionOf([index], 1), value);
  }

  #preview(): string {
    const { device, hasMirror } = this.#storage;
    return device.awaits && !hasMirror ? '(on the device: await read() to see it)' : preview(this);
  }

  #positionOf(indices: unknown[], count: number): number {
    requireRank(this.#view, count, 'indices');
    let position = this.#view.offset;
    for (let axis = 0; axis < count; axis++) position += distanceOf(this.#view, axis, indices[axis]);
    return position;
  }

  #write(position: number, value: unknown): void {
    const number =
      typeof value === 'boolean' ? Number(value) : toNumber(value, 'An element of a device array');
    this.storage.set(position, number);
  }

  #reduce<Result>(
    reduction: Reduction,
    axis: number | undefined,
    conclude: (found: Reduced) => Result,
  ): Result {
    if (!isAbsent(axis)) return conclude(this.#reduceToArrays(reduction, axis));
    const { awaits, calls } = this.#storage.device;
    if (!awaits) return conclude(this.storage.reduceToNumbers(this.#view, reduction));
    return calls.track(() =>
      this.storage.reduceToNumbersLater(this.#view, reduction).then(conclude),
    ) as Result;
  }

  #reduceToArrays(reduction: Reduction, axis: number | undefined): DeviceArray[] {
    const along = isAbsent(axis) ? undefined : toNumber(axis, 'The axis');
    return this.storage
      .reduceToArrays(this.#view, reduction, along)
      .map((parts) => new DeviceArray(parts, 'C', true));
  }

  #extremeOf([value, index]: Reduced): Extreme | Extremes {
    return typeof index === 'number'
      ? extremeAt(value as number, index, this.#view.shape)
      : ({ value, index } as Extremes);
  }
}
