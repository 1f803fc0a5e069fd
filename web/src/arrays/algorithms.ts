// What can be computed from a device array. native/arrays/derive.h checks the arguments, and does the work.

import { HostArray, truthOf } from '../data/host-array';
import { countOf, type View } from '../data/layout';
import {
  type ArrayParts,
  type ArrayStorage,
  cellTypeOf,
  copyArray,
  denseView,
  derive,
  type Device,
  filter,
  type Method,
  type Reduction,
  sourceOf,
  StorageView,
  toOperand,
} from '../engine';
import { isAbsent, refuse, toFlag, toRecord } from '../values/checks';
import { warnOfUnknownNames } from '../values/names';
import { refuseSurplus, toNumber } from './checks';
import { Indexable } from './indexable';
import {
  mannerOf,
  ownerOf,
  recordingWith,
  refuseUnrecordedAccess,
  refuseWhileRecording,
  resolved,
} from './recording';

/** The least or the greatest cell. `index` is its row-major position within the view. */
export interface Extreme {
  value: number;
  index: number;
  coordinates: number[];
}

export interface Found<Cells, Indices = Cells> {
  value: Cells;
  index: Indices;
}

export interface SumOptions {
  /** A sum of whole numbers that would wrap throws. By default, as the instance has it. */
  checkPrecision?: boolean;
}

/** @internal */
export function extremeAt(value: number, index: number, shape: readonly number[]): Extreme {
  const coordinateAlong = (length: number, axis: number) =>
    Math.floor(index / countOf({ shape: shape.slice(axis + 1) })) % length;
  return { value, index, coordinates: shape.map(coordinateAlong) };
}

/** The methods of `DeviceArray`, which is `Self`. In modes 'webgpu' and 'auto', whatever gives a number gives a promise. */
export abstract class Algorithms<Self> extends Indexable {
  abstract write(source: object): this;
  abstract delete(): void;
  /** @internal */
  abstract get storage(): ArrayStorage;
  /** @internal Even once it is deleted. */
  abstract get device(): Device;
  /** @internal */
  abstract get view(): View;
  /** @internal */
  abstract [toOperand](): StorageView;
  /** @internal */
  abstract copy(): object;
  /** @internal */
  abstract adopt(parts: ArrayParts): Self;

  sum(): number;
  sum(axis: number, options?: SumOptions): Self;
  sum(axis?: number, options?: SumOptions): number | Self {
    return this.#reduce('sum', axis, options);
  }

  mean(): number;
  mean(axis: number): Self;
  mean(axis?: number): number | Self {
    return this.#reduce('mean', axis);
  }

  min(): number;
  min(axis: number): Self;
  min(axis?: number): number | Self {
    return this.#reduce('min', axis);
  }

  max(): number;
  max(axis: number): Self;
  max(axis?: number): number | Self {
    return this.#reduce('max', axis);
  }

  /** The first of equals wins, and NaN beats any number. */
  argmin(): Extreme;
  argmin(axis: number): Found<Self>;
  argmin(axis?: number): Extreme | Found<Self> {
    return this.#reduce('argmin', axis);
  }

  /** The first of equals wins, and NaN beats any number. */
  argmax(): Extreme;
  argmax(axis: number): Found<Self>;
  argmax(axis?: number): Extreme | Found<Self> {
    return this.#reduce('argmax', axis);
  }

  /** Running sums along an axis. Without one, a list of those of all cells in row-major order. */
  cumsum(axis?: number | null, options?: SumOptions): Self {
    return this.#derive('cumsum', isAbsent(axis) ? undefined : toNumber(axis, 'The axis'), options);
  }

  /** Each line along the last axis, ascending, with NaN last. */
  toSorted(...comparator: []): Self {
    refuseSurplus(comparator, 'toSorted takes no comparator or axis: argsort keys, or transpose the array');
    return this.#derive('toSorted');
  }

  /** The indices that `toSorted` would take its cells from. Equal cells keep their order. */
  argsort(...surplus: []): Self {
    refuseSurplus(
      surplus,
      'argsort takes no comparator or axis: map the cells to keys, or transpose the array',
    );
    return this.#derive('argsort');
  }

  /** The `k` greatest cells along the last axis, descending. Equal cells keep their order, and NaN is last. */
  topk(k: number, ...surplus: []): Found<Self> {
    refuseSurplus(surplus, 'topk takes no axis: transpose the array');
    return this.#derive('topk', toNumber(k, 'k'));
  }

  /** How many cells are 0, 1 and so on below `bins`; or the sum of the `weights` of those that are. */
  bincount(bins: number, weights?: object | null): Self {
    const count = toNumber(bins, 'The number of bins');
    if (isAbsent(weights)) return this.#derive('bincount', count);
    return this.#beside(weights, (other) => this.#derive('bincount', count, undefined, other));
  }

  /**
   * A list of the cells for which `test`, which is compiled as a kernel is, gives a truthy value; or at which a mask of
   * the array's shape has one. In modes 'webgpu' and 'auto', a promise of it.
   */
  filter(test: ((value: number) => unknown) | string | object): Self {
    refuseWhileRecording('filter, since the length of its result varies');
    const { device } = this;
    const keep = (mask: Algorithms<unknown>) => {
      const kept = filter([this[toOperand](), mask[toOperand]()]);
      return kept instanceof Promise ? kept.then((parts) => this.adopt(parts)) : this.adopt(kept);
    };
    const start = () => {
      if (typeof test === 'object' && test !== null) return this.#beside(test, keep, truthOf);
      if (typeof test !== 'function' && typeof test !== 'string')
        refuse('The test of filter', 'a function or a mask', test);
      return using(ownerOf(device).mapTruth(test, this) as Algorithms<unknown>, (mask) =>
        this.#beside(mask, keep),
      );
    };
    return (device.awaits ? device.calls.track(start) : start()) as Self;
  }

  /** Gives `action` any array as a device array beside this one. One that must be copied goes through `prepare`. */
  #beside<Result>(
    given: unknown,
    action: (other: Algorithms<unknown>) => Result,
    prepare = (array: HostArray) => array,
  ): Result {
    const { device, type: own } = this.storage;
    const wide = own === 'double' ? own : undefined;
    const data = resolved(given, wide);
    if (data instanceof Algorithms && data.storage.device === device) return action(data);
    if (data instanceof Algorithms) refuseWhileRecording('a step between the GPU and the CPU');
    const host = sourceOf(device, data);
    if (!(host instanceof HostArray))
      refuse('A mask or a list of weights', 'a device array or a host array', data);
    const source = prepare(host);
    const type =
      source.element === 'Float64Array' && device.backend === 'cpu'
        ? 'double'
        : (wide ?? cellTypeOf(source.element));
    const parts = recordingWith(undefined, () =>
      copyArray(device, type, denseView(source.shape), source, mannerOf(device, [])),
    );
    return using(this.adopt(parts) as Algorithms<unknown>, action);
  }

  #derive<Result>(
    method: Method,
    number?: number,
    options?: SumOptions,
    other?: Algorithms<unknown>,
  ): Result {
    const arrays = other ? [this, other] : [this];
    const operands = arrays.map((array) => array[toOperand]());
    const manner = mannerOf(this.storage.device, arrays);
    const given = toRecord(options, `The options of ${method}`);
    warnOfUnknownNames(given, ['checkPrecision']);
    manner.checksPrecision = toFlag(given.checkPrecision, 'checkPrecision', manner.checksPrecision);
    const [value, index] = derive(operands, method, number, manner).map((parts) => this.adopt(parts));
    return (index ? { value, index } : value) as Result;
  }

  #reduce<Result>(reduction: Reduction, axis: number | undefined, options?: SumOptions): Result {
    if (!isAbsent(axis)) return this.#derive(reduction, toNumber(axis, 'The axis'), options);
    refuseUnrecordedAccess();
    const { view } = this;
    const answerOf = ([value, index]: number[]) =>
      index === undefined ? value : extremeAt(value, index, view.shape);
    const { awaits, calls } = this.device;
    return (
      awaits
        ? calls.track(() => this.storage.reduceLater(view, reduction).then(answerOf))
        : answerOf(this.storage.reduce(view, reduction))
    ) as Result;
  }
}

/** Queued work keeps what it needs of an array that is deleted. */
function using<Result>(
  temporary: Algorithms<unknown>,
  action: (array: Algorithms<unknown>) => Result,
): Result {
  try {
    return action(temporary);
  } finally {
    temporary.delete();
  }
}
