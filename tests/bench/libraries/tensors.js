// What TensorFlow.js and jax-js have in common.
import { flatten } from '../data.js';

/**
 * Returns a function that uploads the arrays among `inputs` anew, by `upload(values, shape)`. Rows are joined
 * beforehand, since the users of these libraries keep their data flat.
 */
export function uploader(workload, inputs, upload) {
  const uploads = (workload.withIntegers?.(...inputs) ?? inputs).map((input) => {
    if (typeof input === 'number') return () => input;
    const flat = flatten(input);
    const shape = flat === input ? [input.length] : [input.length, input[0].length];
    return () => upload(flat, shape);
  });
  return () => uploads.map((uploadOne) => uploadOne());
}

/** A workload gives a library one function, or several by name. Returns them as `[name, function]`. */
export const spellings = (written) =>
  Object.entries(typeof written === 'function' ? { operations: written } : written);
