// A workload is one job written three ways: as the kernel that a user would write first, as the loops that a
// careful JavaScript programmer would write, and with TensorFlow.js where that has the operations.
//
//   size, power    the job at size n costs n ** power
//   output(n)      the kernel's output
//   inputs(n)      the arguments; `javascript` gets n before them, and `tensorflow` gets arrays as tensors
//   steps          the result is fed back as the first argument this many times, on the device
//   calls(n)       the whole job is repeated this many times
//   outliers       the share of cells that may differ, where float32 rounding changes a branch
import grids from './grids.js';
import lists from './lists.js';
import products from './products.js';

export const WORKLOADS = [...products, ...grids, ...lists];

/** The n at which `workload` is `scale` times its usual job. */
export const sizeAt = ({ size, power }, scale) => Math.round(size * scale ** (1 / power));
