// What the drivers of exported kernels have in common. They are kept as text, since the source of a function
// would depend on whichever minifier or transpiler this library had been through.

import type { Layout, ParamDescription, PassDescription } from '../engine';
import { literal } from './text';

export interface Needs {
  graphical: boolean;
  pipeline: boolean;
  immutable: boolean;
  memoryPages: number;
  vertexCode: string;
}

export interface Driver {
  /** Where an array lies: fields for its entry in `inputs` or `outputs`. */
  placeOf(layout: Layout, address: number): object;
  /** Fields for an entry in `passes`, as source. */
  fieldsOf(pass: PassDescription): string[];
  /**
   * Defines `compute(args, valueOf)`, which gives a result for each output, and `read(output)`, which gives the
   * buffer of one.
   */
  source(needs: Needs): string;
}

/** A function from the arguments of a call to these parameters. */
export function paramsOf(params: ParamDescription[]): string {
  const textOf = (param: ParamDescription) => {
    if ('value' in param) return literal(param.value);
    return 'input' in param ? `scalar(args, ${param.input})` : 'Math.floor(Math.random() * 2 ** 24)';
  };
  return `(args) => [${params.map(textOf).join(', ')}]`;
}

export const SCALARS = `
  function scalar(args, i) {
    if (typeof args[i] === 'number' || typeof args[i] === 'boolean') return +args[i];
    throw new Error('argument ' + (i + 1) + ' must be a number, as it was when the kernel was exported');
  }`;

/** `nest` views a buffer as rows, and `pack` fills one from an argument. */
export const PACKING = `
  function nest(data, [length, ...shape], [stride, ...strides], at = 0) {
    if (!stride) return data.subarray(at, at + length);
    return Array.from({ length }, (_, i) => nest(data, shape, strides, at + i * stride));
  }
  function pack(value, data, { name, shape, strides, only, isPicture }) {
    const isRow = (row) => typeof row[0] === 'number' && (!only || row.constructor.name === only);
    (function copy(from, to) {
      if (from?.length !== to.length || !(Array.isArray(to) || isRow(from)))
        throw new Error(name + ' must be what it was on export: ' + (only ?? 'numbers') + ', ' + shape.join(' by '));
      return Array.isArray(to) ? to.forEach((row, i) => copy(from[i], row)) : to.set(from);
    })(isPicture && value ? pixelRows(value) : (value?.toArray?.() ?? value), nest(data, shape, strides));
    return data;
  }`;

/** `result` is an expression of `results`. */
export const entryPoint = (argumentCount: number, result: string): string => `
  function run(...args) {
    if (args.length !== ${argumentCount}) throw new Error((args.length < ${argumentCount} ? 'not enough' : 'too many') + ' arguments for kernel');
    const results = compute(args, ({ constant, fixed, name, index }) => (constant ? (fixed ?? constants[name]) : args[index]));
    return ${result};
  }`;

/** `pixelRows` gives the bytes of an image, bottom row first. It must size and scale as engine/images.ts does. */
export const PICTURES_IN = `
  function pixelRows(image) {
    if (Array.isArray(image)) return image.map(pixelRows);
    if (image.toArray) return image.toArray().map((row) => row.flatMap((pixel) => Array.from(pixel, (c) => Math.round(255 * c))));
    const width = image.videoWidth ?? image.displayWidth ?? image.naturalWidth ?? image.width;
    const height = image.videoHeight ?? image.displayHeight ?? image.naturalHeight ?? image.height;
    if (!image.data) {
      const scratch = new OffscreenCanvas(width, height).getContext('2d', { willReadFrequently: true });
      scratch.drawImage(image, 0, 0, width, height);
      image = scratch.getImageData(0, 0, width, height);
    }
    return nest(image.data, [height, 4 * width], [4 * width]).reverse();
  }`;

export const PICTURE_OUT = `
  run.getPixels = (flip) => {
    const { shape, strides } = outputs[0];
    const pixels = new Uint8ClampedArray(shape[0] * shape[1]);
    nest(read(outputs[0]), shape, strides).forEach((row, y) => pixels.set(row, (flip ? y : shape[0] - 1 - y) * shape[1]));
    return pixels;
  };`;
