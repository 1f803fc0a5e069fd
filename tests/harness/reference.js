// The judge of a kernel: the JavaScript engine, running the same function once for each cell.
import { isList } from './expect.js';

export const REDUCTIONS = ['sum', 'min', 'max', 'argmin', 'argmax', 'last'];

export const CELLS = {
  float: Float32Array,
  int: Int32Array,
  uint: Uint32Array,
  byte: Uint8Array,
  double: Float64Array,
};

/** Fractions reach a kernel as float32, unless it has doubles. */
function narrow(value) {
  if (typeof value === 'number') return Number.isInteger(value) ? value : Math.fround(value);
  if (Array.isArray(value) || value instanceof Float64Array) return Array.from(value, narrow);
  return value;
}

/** The kernel as a function that can see the helpers in `functions`. */
function link(kernel, functions = []) {
  if (typeof kernel === 'function' && functions.length === 0) return kernel;
  const helpers = functions.map((helper) => helper.source ?? helper).join('\n');
  return new Function(`${helpers}\nreturn ${kernel}`)();
}

/** Lists within lists of `shape`, as a kernel reads them: an index is truncated, and may be out of range. */
function lenient([length, ...inner], find, position = 0) {
  if (length === undefined) return find(position);
  const get = (_, key) => {
    if (key === 'length') return length;
    const index = Math.trunc(Number(key));
    return lenient(inner, find, index >= 0 && index < length ? position * length + index : NaN);
  };
  return new Proxy({}, { get });
}

/**
 * What `kernel` should return for `args`, in the shape that a kernel call gives. A kernel that reads vectors from
 * `this.cells` needs their number of `components`. `store` rounds a number as the cells hold it.
 */
export function runInJavaScript(kernel, args, settings) {
  const { output, constants = {}, functions, components, precision } = settings;
  const Cells = CELLS[settings.cellType ?? (precision === 'double' ? precision : 'float')];
  const store = settings.store ?? ((value) => Cells.of(value)[0]);
  const held = precision === 'double' ? (value) => value : narrow;
  const [x, y = 1, z = 1] = output;
  const compute = link(kernel, functions);
  const inputs = args.map(held);
  const cells = [];
  const zero = components ? new Array(components).fill(0) : 0;
  const shared = {
    output: { x, y, z },
    constants: Object.fromEntries(Object.entries(constants).map(([name, value]) => [name, held(value)])),
    cells: lenient([...output].reverse(), (position) => cells[position] ?? zero),
  };

  function fill(axis, thread) {
    if (axis >= 0) {
      return Array.from({ length: output[axis] }, (_, i) => fill(axis - 1, { ...thread, ['xyz'[axis]]: i }));
    }
    const cell = compute.apply({ ...shared, thread }, inputs);
    cells.push(isList(cell) ? Array.from(cell, store) : store(cell));
    return cells.at(-1);
  }
  return fill(output.length - 1, { x: 0, y: 0, z: 0 });
}

/** What `kernel.reduce(name)` should make of `numbers`, which are each component of each cell, x fastest. */
export function reduceInJavaScript(name, numbers, output, components = 1) {
  if (name === 'sum') return numbers.reduce((sum, number) => sum + number);
  if (name === 'last') return components > 1 ? numbers.slice(-components) : numbers.at(-1);
  const choose = name.endsWith('min') ? Math.min : Math.max;
  const value = numbers.reduce((best, number) => choose(best, number));
  if (!name.startsWith('arg')) return value;

  const index = numbers.findIndex((number) => number === value || Number.isNaN(number));
  const coordinates = [];
  let rest = index;
  for (const length of components > 1 ? [components, ...output] : output) {
    coordinates.unshift(rest % length);
    rest = Math.floor(rest / length);
  }
  return { value, index, coordinates };
}
