// An exported kernel's calls. Arrays are classified, checked and written by the code that live kernels use.

import type { Cells } from '../../data/elements';
import { asHostArray, FlatArray, HostArray, inGroupsOf } from '../../data/host-array';
import { pixelsOf } from '../../data/images';
import { BadItem } from '../../data/write-rows';
import type { ParamDescription } from '../../engine/types';
import type { Exported, ExportedInput } from './exported';

/** An `Input`, a texture or a device array, of any copy of the library. */
interface Wrapper {
  value?: ArrayLike<number>;
  size?: number[];
  toArray?(): unknown;
}

export interface Driver {
  /** Gives a result for each output. `valueOf` gives undefined for a constant that it has given before. */
  compute(args: unknown[], valueOf: (input: ExportedInput) => unknown): unknown[];
  /** The padded buffer of the first output. */
  readPicture(): Cells;
}

const isFlat = (value: Wrapper): value is Required<Wrapper> => Boolean(value.value && value.size);

function unwrapped(value: Wrapper | null | undefined, { layout }: ExportedInput): HostArray | undefined {
  if (!value) return undefined;
  const array = asHostArray(
    isFlat(value) ? new FlatArray(value.value, [...value.size].reverse()) : (value.toArray?.() ?? value),
  );
  if (!(array instanceof HostArray)) return undefined;
  if (layout.element !== '(pixels)' || !value.toArray) return array;
  // A texture gives its channels from 0 to 1.
  const channels = (array.data as Float32Array[][]).flat().flatMap((pixel) => [...pixel]);
  return new HostArray(
    layout.element,
    array.shape,
    channels.map((channel) => Math.round(255 * channel)),
    4,
  );
}

/** Throws unless `value` is such an array as `input` was. With a `target`, writes it there. */
export function pack(value: unknown, input: ExportedInput, target?: Cells): void {
  const { name, layout, groupSize, keepsElement } = input;
  let array = unwrapped(value as Wrapper, input);
  if (array && groupSize) array = inGroupsOf(groupSize, array);
  const mustMatch = keepsElement || layout.element === '(pixels)' || array?.element === '(pixels)';
  if (
    !array ||
    String(array.shape) !== String(layout.shape) ||
    (mustMatch && array.element !== layout.element)
  ) {
    const kind = keepsElement || layout.element === '(pixels)' ? layout.element : 'numbers';
    throw new Error(`${name} must be what it was on export: ${kind}, ${layout.shape.join(' by ')}`);
  }
  try {
    if (target) array.write(target, layout.pitch, 0, target.length);
    else array.checkRows();
  } catch (error) {
    throw error instanceof BadItem ? error.about(name) : error;
  }
}

export const wordsOf = (params: ParamDescription[], args: unknown[]): number[] =>
  params.map((param) => {
    if ('value' in param) return param.value;
    return 'input' in param ? Number(args[param.input]) : Math.floor(Math.random() * 2 ** 24);
  });

/** Uniforms are set four at a time. */
export const inVectors = (words: number[]): number[] => [
  ...words,
  ...new Array<number>(-words.length & 3).fill(0),
];

function checkScalar(value: unknown, type: string | null, index: number): void {
  const isBit = value === 0 || value === 1;
  const fits =
    typeof value === type ||
    (type === 'number' && typeof value === 'boolean') ||
    (type === 'boolean' && isBit);
  if (fits || !type) return;
  const wanted = type === 'undefined' ? type : `a ${type}`;
  throw new Error(`argument ${index + 1} must be ${wanted}, as it was when the kernel was exported`);
}

export function kernelOf(exported: Exported, constants: Record<string, unknown>, driver: Driver): object {
  const { scalars, inputs, outputs, keys, graphical } = exported;
  let hasRun = false;
  const run = (...args: unknown[]) => {
    if (args.length !== scalars.length)
      throw new Error(`${args.length < scalars.length ? 'not enough' : 'too many'} arguments for kernel`);
    scalars.forEach((type, index) => checkScalar(args[index], type, index));
    // As on a live kernel, a constant is copied by the first call, unless it is on a device.
    const valueOf = ({ isConstant, fixed, name, index }: ExportedInput) => {
      if (!isConstant) return args[index] ?? null;
      const value = (fixed ?? constants[name] ?? null) as Wrapper | null;
      return hasRun && !(value?.toArray && !isFlat(value)) ? undefined : value;
    };
    for (const input of inputs)
      if (!input.isRead && valueOf(input) !== undefined) pack(valueOf(input), input);
    const results = driver.compute(args, valueOf);
    hasRun = true;
    return keys ? Object.fromEntries(keys.map((key, i) => [key, results[i]])) : results[0];
  };
  const getPixels = (flip?: boolean) =>
    pixelsOf(driver.readPicture(), outputs[0].layout.shape, Boolean(flip));
  return graphical ? Object.assign(run, { getPixels }) : run;
}
