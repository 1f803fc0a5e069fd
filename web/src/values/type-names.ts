// GPU.js's names for types. The compiler infers its own, so these are checked, reported and little else.

import { isList, isObject, refuse } from './checks';
import { sizesOf } from './rows';
import type { VariableType } from './types';

const VECTOR = /^Array([123]D)?\([234]\)$/;

const OTHERS = [
  /^(Number|Float|(Literal)?Integer|Boolean|Array([23]D)?|Input|Matrix\([234]\))$/,
  /^(ArrayTexture\([1234]\)|(MemoryOptimized)?NumberTexture|WebGPUBuffer)$/,
  /^(HTML(Canvas|Image|ImageArray|Video)|OffscreenCanvas|Image(Bitmap|Data))$/,
];

/** By the class of the value. */
const IMAGES: Partial<Record<string, VariableType>> = {
  HTMLImageElement: 'HTMLImage',
  HTMLCanvasElement: 'HTMLImage',
  HTMLVideoElement: 'HTMLVideo',
  OffscreenCanvas: 'OffscreenCanvas',
  ImageBitmap: 'ImageBitmap',
  ImageData: 'ImageData',
};

export const isVectorType = (type: string | null): boolean => type !== null && VECTOR.test(type);

export function toTypeName(value: unknown, what: string): VariableType {
  const isKnown = typeof value === 'string' && [VECTOR, ...OTHERS].some((pattern) => pattern.test(value));
  return isKnown
    ? (value as VariableType)
    : refuse(what, "a type such as 'Number', 'Array' or 'Array(3)'", value);
}

const typeOfImage = (value: unknown) => IMAGES[Object.prototype.toString.call(value).slice(8, -1)];

export function typeOfValue(value: unknown, strictIntegers = false): VariableType | 'Unknown' {
  if (typeof value === 'boolean') return 'Boolean';
  if (typeof value === 'number') return strictIntegers && Number.isInteger(value) ? 'Integer' : 'Float';
  if (isList(value)) return typeOfImage(value[0]) ? 'HTMLImageArray' : 'Array';
  if (!isObject(value)) return 'Unknown';
  if ('texture' in value) return value.type as VariableType;
  return 'value' in value && 'size' in value ? 'Input' : (typeOfImage(value) ?? 'Unknown');
}

/** How many numbers a cell of this type holds. */
export const componentsOf = (type: string | null): number => Number(/\((\d)\)$/.exec(type ?? '')?.[1] ?? 1);

/** The type of a cell of a result, plain or a texture, on a grid with `rank` axes. */
export function typeOfResult(result: object, rank: number): VariableType {
  const sizes = sizesOf(result);
  const { type, componentCount } = result as { type?: string; componentCount?: number };
  const components = componentCount ?? (type ? componentsOf(type) : sizes.length > rank ? sizes[0] : 1);
  return components > 1 ? (`Array(${components})` as VariableType) : 'Number';
}
