import { type Element, elementOf, FORMATS, hasLostItsBuffer, type TypedArray } from '../data/elements';
import { HostArray } from '../data/host-array';
import { atItem, BadItem, writeRun } from '../data/write-rows';
import { cellTypeOf, toOperand } from '../engine';
import { isList, refuse } from './checks';
import type { NumberArray } from './types';

export type RaggedRow = string | readonly number[] | NumberArray;

const LISTS = { float: FORMATS.float32, int: FORMATS.int32, uint: FORMATS.uint32 };

/** Positions share a list with the items, and a float32 counts no further. */
const MOST_FLOATS = 2 ** 24;

function toList(row: unknown, index: number): ArrayLike<unknown> {
  if (typeof row === 'string') return Uint16Array.from({ length: row.length }, (_, i) => row.charCodeAt(i));
  const isUsable = Array.isArray(row) || (elementOf(row) && !hasLostItsBuffer(row as TypedArray));
  return isUsable
    ? (row as ArrayLike<unknown>)
    : refuse(`Row ${index} of ragged rows`, 'a list or a string', row);
}

/** Rows that differ in length, copied into the one list that native/lower/ragged.h describes. */
export class Ragged {
  /** The number of rows. */
  readonly length: number;
  readonly #list: HostArray;

  /** @internal */
  constructor(given: unknown) {
    if (!isList(given)) refuse('The rows of ragged', 'an array', given);
    const rows = Array.from(given, toList);
    const kinds = new Set(rows.filter((row) => row.length > 0).map((row) => elementOf(row) ?? 'Array'));
    const types = new Set([...kinds].map(cellTypeOf));
    const isWhole = !types.has('float') && (types.size === 1 || !kinds.has('Uint32Array'));
    const List = LISTS[!isWhole ? 'float' : kinds.has('Uint32Array') ? 'uint' : 'int'];
    const length = rows.reduce((sum, row) => sum + row.length, rows.length + 1);
    if (!isWhole && length > MOST_FLOATS) {
      throw new RangeError(
        `Ragged rows hold at most ${MOST_FLOATS} numbers unless they are strings or typed arrays of integers`,
      );
    }

    const list = new List(length);
    list[0] = rows.length + 1;
    rows.forEach((row, i) => {
      try {
        writeRun(row, 0, row.length, list, list[i]);
      } catch (error) {
        throw error instanceof BadItem ? (atItem(i, error) as BadItem).about('Ragged rows') : error;
      }
      list[i + 1] = list[i] + row.length;
    });
    this.length = rows.length;
    const kind = kinds.size === 1 ? [...kinds][0] : 'Array';
    this.#list = new HostArray(List.name as Element, [length], list, length, false, kind);
  }

  /** A copy of the rows, as a kernel sees them. */
  toArray(): (number[] | NumberArray)[] {
    const { data, ragged } = this.#list as unknown as { data: Int32Array; ragged: string };
    const Row = (globalThis as unknown as Record<string, ArrayConstructor>)[ragged];
    return Array.from({ length: this.length }, (_, i) => Row.from(data.subarray(data[i], data[i + 1])));
  }

  /** @internal */
  [toOperand](): HostArray {
    return this.#list;
  }
}

/** An argument or a constant whose rows differ in length. A string is a row of its UTF-16 code units. */
export function ragged(rows: readonly RaggedRow[]): Ragged {
  return new Ragged(rows);
}
