// The part of GPU.js's `utils` that means something without its internals.

import { isList, isObject } from '../values/checks';
import { parameterNames } from '../engine';
import type { GPU } from '../gpu';
import { Input } from '../values/input';
import { declaredName } from '../kernel/functions';
import { copyOf, flipPixels, nest, rowsOf, sizesOf } from '../values/rows';
import { Texture } from '../values/texture';
import type { KernelOutput, KernelVariable } from '../kernel/types';
import type { NumberArray, Untyped } from '../values/types';
import { FORMATTERS } from '../values/texture-kinds';
import { typeOfValue } from '../values/type-names';

/** `() => name`, or a function that only returns `name`. */
const REFERENCE =
  /^(?:\(\s*\)\s*=>|function[^(]*\(\s*\))\s*(?:\{\s*return\b\s*)?([\p{ID_Continue}$]+)[\s;}]*$/u;

function flattenTo(nested: ArrayLike<unknown>, target: NumberArray): void {
  let offset = 0;
  for (const row of rowsOf(nested)) {
    target.set(row, offset);
    offset += row.length;
  }
}

function clone<Value>(value: Value): Value {
  if (Array.isArray(value)) return value.map(clone) as Value;
  if (isList(value)) return copyOf(value);
  if (!isObject(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, clone(item)])) as Value;
}

export const utils = {
  ...FORMATTERS,

  /** The name that a variable has after minifying: `getMinifySafeName(() => helper)`. */
  getMinifySafeName(reference: () => unknown): string {
    const name = REFERENCE.exec(String(reference))?.[1];
    if (!name) throw new Error('getMinifySafeName needs a function that only returns a variable: () => name');
    return name;
  },

  isFunction: (value: unknown): boolean => typeof value === 'function',
  isFunctionString: (value: unknown): boolean =>
    typeof value === 'string' && declaredName(value) !== undefined,
  getFunctionNameFromString: (source: string): string | null => declaredName(source) ?? null,
  getFunctionBodyFromString: (source: string): string =>
    source.slice(source.indexOf('{') + 1, source.lastIndexOf('}')),
  getArgumentNamesFromString: (source: string): string[] => parameterNames(source),

  isArray: (value: unknown): boolean => isList(value),
  getVariableType: (value: unknown, strictIntegers?: boolean): string => typeOfValue(value, strictIntegers),
  clone,
  flipPixels,
  flattenTo,
  flatten2dArrayTo: flattenTo,
  flatten3dArrayTo: flattenTo,
  flatten4dArrayTo: flattenTo,

  /** The sizes of an array, a texture or an input, innermost first. `pad` makes them three. */
  getDimensions(value: unknown, pad?: boolean): Int32Array {
    const sizes =
      value instanceof Texture ? value.output : value instanceof Input ? value.size : sizesOf(value);
    if (sizes.length === 0) throw new Error('getDimensions needs an array, a Texture or an Input');
    return Int32Array.from(pad && sizes.length < 3 ? [...sizes, 1, 1].slice(0, 3) : sizes);
  },

  /** Views of `length` elements each. */
  splitArray: <Row extends NumberArray>(array: Row, length: number): Row[] =>
    nest(array, [length, Math.ceil(array.length / length)]) as Row[],

  /** The red, green, blue and alpha planes of an image, from 0 to 255. */
  splitHTMLImageToRGB(gpu: GPU, image: TexImageSource & { width: number; height: number }): KernelOutput[] {
    const source = 'function (image, c) { return image[this.thread.y][this.thread.x][c] * 255; }';
    const plane = gpu.createKernel(source, { output: [image.width, image.height] });
    const planes = [0, 1, 2, 3].map((channel) => plane(image, channel));
    plane.destroy();
    return planes;
  },

  /** A canvas for each channel of `rgba[y][x]`, whose values go from 0 to 255. */
  splitRGBAToCanvases(gpu: GPU, rgba: KernelVariable, width: number, height: number): Untyped[] {
    const colors = ['v, 0, 0', '0, v, 0', '0, 0, v', '1, 1, 1, v'];
    const settings = { output: [width, height], graphical: true };
    return colors.map((color, c) => {
      const source = `function (p) { const v = p[this.thread.y][this.thread.x][${c}] / 255; this.color(${color}); }`;
      const paint = gpu.createKernel(source, { ...settings, canvas: document.createElement('canvas') });
      paint(rgba);
      return paint.canvas as unknown;
    });
  },
};
