import { isList, isObject } from '../values/checks';
import { Input } from '../values/input';
import { type Nested, sizesOf } from '../values/rows';
import type { NumberArray } from '../values/types';

type RowClass = new (length: number) => NumberArray | unknown[];

/** The innermost array of a list or an `Input`. */
export function firstRow(value: unknown): ArrayLike<unknown> | undefined {
  if (value instanceof Input) return value.value;
  return isList(value) ? (isList(value[0]) ? firstRow(value[0]) : value) : undefined;
}

/** A way to make an argument of the same kind and shape, which does not keep this one in memory. */
export function standInFor(value: unknown): () => unknown {
  const row = firstRow(value);
  if (!row) return weakly(value);
  if (isObject(row[0])) return callEach(Array.from(row, weakly));
  const isInput = value instanceof Input;
  return zerosLike(row.constructor as RowClass, isInput ? value.size : sizesOf(value), isInput);
}

const callEach = (makers: (() => unknown)[]) => () => makers.map((make) => make());

function weakly(value: unknown): () => unknown {
  return isObject(value) ? WeakRef.prototype.deref.bind(new WeakRef(value)) : () => value;
}

function zerosLike(Row: RowClass, sizes: number[], asInput: boolean): () => unknown {
  const zeros = (length: number) => new Row(length).fill(0) as NumberArray;
  if (asInput) return () => new Input(zeros(sizes.reduce((cells, n) => cells * n)), sizes);
  return () =>
    sizes.slice(1).reduce<Nested<NumberArray>>((inner, n) => new Array(n).fill(inner) as [], zeros(sizes[0]));
}
