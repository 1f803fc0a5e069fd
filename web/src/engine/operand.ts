import type { DeviceBuffer } from './types';

/**
 * The method by which a public class stands for an argument: it returns what to pass in its place, such as a
 * `DeviceBuffer` or a `FlatArray`. It is asked on every call, of constants too.
 */
export const toOperand = Symbol('toOperand');

/** Row-major numbers with a shape, outermost axis first. The engine checks that the two agree. */
export class FlatArray {
  constructor(
    readonly data: ArrayLike<number>,
    readonly shape: readonly number[],
  ) {}
}

/**
 * Elements `offset + sum(index * stride)` of a buffer, with no copy. They must all lie within it, and on WebGL
 * its layout must be a wrapped one. Another offset, or other strides, need no recompile.
 */
export class BufferView {
  constructor(
    readonly buffer: DeviceBuffer,
    readonly shape: readonly number[],
    readonly strides: readonly number[],
    readonly offset: number,
  ) {}
}
