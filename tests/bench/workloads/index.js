// A workload is one job written for each contender: as the kernel that a user would write first, as the loops
// that a careful JavaScript programmer would write, and in the operations of TensorFlow.js and of jax-js.
//
//   size, power    the job at size n costs n ** power
//   output(n)      the kernel's output
//   inputs(n)      the arguments
//   withIntegers   the same arguments for the loops and the tensors, whose users keep indices in an Int32Array
//   arrays         in place of a kernel: takes the arguments as device arrays, and gives one
//   modes          the races that it is part of, if not all
//   javascript     takes n and the arguments
//   tensorflow     takes the library and the arguments, arrays as tensors
//   jax            takes the library and n, and returns a function of the arguments, so that `jit` runs once
//   steps          the result is fed back as the first argument this many times, on the device
//   passes(n)      the same, with a list of further arguments for each time
//   calls(n)       the whole job is repeated this many times
//   leaksIn        a library that holds more buffers after each run, with or without `jit`
//   outliers       the share of cells that may differ, where float32 rounding changes a branch
//
// `tensorflow` and `jax` may each name several functions, where a user would try several. The quickest counts.
// A job that cannot sensibly be written with tensors has neither.
import fractals from './fractals.js';
import grids from './grids.js';
import lists from './lists.js';
import products from './products.js';
import programs from './programs.js';
import tables from './tables.js';

export const WORKLOADS = [...products, ...grids, ...fractals, ...lists, ...programs, ...tables];

export const runsIn = (workload, mode) => workload.modes?.includes(mode) ?? true;
export const workloadsOf = (mode) => WORKLOADS.filter((workload) => runsIn(workload, mode));

/** The n at which `workload` is `scale` times its usual job. */
export const sizeAt = ({ size, power }, scale) => Math.round(size * scale ** (1 / power));
