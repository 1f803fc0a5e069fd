// Arrays as data: `{ type, shape, items }`, with the items in row-major order. From one such description come the
// caller's array, the model's, and the words for it. It may also have `isInput`, `isResizable` or a `flaw`.
import { times } from '../cases/support/array-model.js';

const TYPED = [
  ...['Float32Array', 'Float64Array', 'Int8Array', 'Int16Array', 'Int32Array'],
  ...['Uint8Array', 'Uint8ClampedArray', 'Uint16Array', 'Uint32Array'],
];

/** How each flaw spoils an array of at least `rank` axes, and the error that it must cause. */
export const FLAWS = {
  'bad-item': {
    rank: 1,
    error: /string/,
    spoil: (rows) => lastRowOf(rows).splice(-1, 1, '7'),
  },
  'null-item': {
    rank: 1,
    error: /null/,
    spoil: (rows) => lastRowOf(rows).splice(-1, 1, null),
  },
  'long-row': { rank: 2, error: /ragged/, spoil: (rows) => rows.push([...rows[0], 1]) },
  'empty-first-row': { rank: 2, error: /ragged/, spoil: (rows) => rows.unshift([]) },
};

const lastRowOf = (rows) => (Array.isArray(rows[0]) ? lastRowOf(rows.at(-1)) : rows);

export const countOf = (shape) => shape.reduce((count, length) => count * length, 1);

/** A number that an array of this type holds as it is. */
export function drawItem(random, type) {
  if (type === 'booleans') return random.between(0, 1);
  if (type.startsWith('Uint')) return random.between(0, 9);
  const isWhole = type.startsWith('Int') || random.chance(0.7);
  return isWhole ? random.between(-2, 7) : random.between(-8, 20) / 4;
}

export const drawItems = (random, type, shape) => times(countOf(shape), () => drawItem(random, type));

export function drawArray(world, random, shape) {
  const type = random.weighted([
    [6, 'Array'],
    [2, 'Float32Array'],
    [6, random.pick(TYPED)],
    [world.allows('booleans') ? 1 : 0, 'booleans'],
  ]);
  return {
    type,
    shape,
    items: drawItems(random, type, shape),
    isInput: type !== 'booleans' && world.allows('input') && random.chance(0.15),
    isResizable: TYPED.includes(type) && world.allows('resizable') && random.chance(0.05),
  };
}

function rowOf({ type, isResizable }, items) {
  if (type === 'Array') return items;
  if (type === 'booleans') return items.map(Boolean);
  const Row = globalThis[type];
  if (!isResizable) return Row.from(items);
  const row = new Row(new ArrayBuffer(items.length * Row.BYTES_PER_ELEMENT, { maxByteLength: 1 << 16 }));
  row.set(items);
  return row;
}

function nest(array, [length, ...inner], start) {
  if (inner.length === 0) return rowOf(array, array.items.slice(start, start + length));
  return times(length, (i) => nest(array, inner, start + i * countOf(inner)));
}

/** The nested rows. */
export function rowsOf(array) {
  const rows = nest(array, array.shape, 0);
  if (array.flaw) FLAWS[array.flaw].spoil(rows);
  return rows;
}

export const isArray = (value) => typeof value === 'object' && value !== null;

/** What a caller passes for a scalar or a described array. */
export function callersValue({ GPU }, value) {
  if (!isArray(value)) return value;
  return value.isInput ? GPU.input(rowOf(value, [...value.items]), value.shape.toReversed()) : rowsOf(value);
}

/** Writes one item of what `callersValue` made. */
export function writeItem(real, { type, shape, isInput }, position, item) {
  const rowLength = shape.at(-1);
  const value = type === 'booleans' ? Boolean(item) : item;
  if (isInput) real.value[position] = value;
  else if (shape.length === 1) real[position] = value;
  else real[Math.floor(position / rowLength)][position % rowLength] = value;
}

/** Overwrites every item, which shows up a library that looks at an array again after the call. */
export function scribbleOn(real) {
  if (Array.isArray(real) && isArray(real[0])) real.forEach(scribbleOn);
  else (real.value ?? real).fill(99);
}

export function describeArray(array) {
  const { type, shape, items, isInput, isResizable } = array;
  const prefix = `${isResizable ? 'resizable ' : ''}${TYPED.includes(type) ? `${type} ` : ''}`;
  if (items.length > 24) return `${prefix}[${items.slice(0, 6)}, and so on: ${shape.join(' by ')} in all]`;
  const rows = rowsOf({ ...array, type: type === 'booleans' ? type : 'Array' });
  return `${isInput ? 'an Input of ' : ''}${prefix}${JSON.stringify(rows)}`;
}
