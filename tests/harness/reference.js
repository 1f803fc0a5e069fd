// The judge of a kernel: the JavaScript engine, running the same function once for each cell.
import { isList } from './expect.js';

/** Fractions reach a kernel as float32. */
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

/** What `kernel` should return for `args`, in the shape that a kernel call gives. */
export function runInJavaScript(kernel, args, { output, constants = {}, functions }) {
  const [x, y = 1, z = 1] = output;
  const compute = link(kernel, functions);
  const inputs = args.map(narrow);
  const shared = {
    output: { x, y, z },
    constants: Object.fromEntries(Object.entries(constants).map(([name, value]) => [name, narrow(value)])),
  };

  function fill(axis, thread) {
    if (axis >= 0) {
      return Array.from({ length: output[axis] }, (_, i) => fill(axis - 1, { ...thread, ['xyz'[axis]]: i }));
    }
    const cell = compute.apply({ ...shared, thread }, inputs);
    return isList(cell) ? Array.from(cell, Math.fround) : Math.fround(cell);
  }
  return fill(output.length - 1, { x: 0, y: 0, z: 0 });
}
