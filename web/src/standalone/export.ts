/// <reference path="../data/embedded-scripts.d.ts" />
// `kernel.toString()`: the compiled routines, a table of their arrays, and a driver.

import * as drivers from 'embedded-scripts';
import { DeviceArray } from '../arrays/device-array';
import type { Layout } from '../data/layout';
import type { KernelDescription } from '../engine';
import { groupSizeOf } from '../values/declared';
import { kindOfLayout } from '../values/texture-kinds';
import type { Exported, ExportedInput, TextureFields } from './driver/exported';
import { literal } from './text';

/** The settings that an exported kernel follows. */
interface Settings {
  argumentTypes: (string | null)[] | null;
  constantTypes: Record<string, string> | null;
  subKernels: { property: string | number }[] | null;
  graphical: boolean;
  pipeline: boolean;
  immutable: boolean;
  flat: boolean;
  checkPrecision: boolean;
}

/** Constants of these types keep their values, as numbers do. */
const FIXED_CONSTANT = /^(Array|Matrix)\(\d\)$/;

const SCALAR_TYPES = ['number', 'boolean', 'undefined'];

const toBase64 = (bytes: Uint8Array) => btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''));

function textureFieldsOf(layout: Layout): TextureFields {
  const { cells, rank } = kindOfLayout(layout, false);
  return { type: cells.type, output: layout.shape.slice(0, rank).reverse() };
}

/** A view's strides and offset mean nothing outside this library. */
export function withoutDeviceArrays(args: unknown[], constants: Record<string, unknown>): unknown[] {
  const [name] = Object.entries(constants).find(([, value]) => value instanceof DeviceArray) ?? [];
  if (name)
    throw new Error(
      `The constant '${name}' is a device array, and cannot be exported: pass it as an argument`,
    );
  return args.map((value): unknown =>
    value instanceof DeviceArray ? value.storage && value.nested() : value,
  );
}

export function exportKernel(
  { backend, inputs, outputs, routines, memoryPages, vertexCode }: KernelDescription,
  samples: unknown[],
  constants: Record<string, unknown>,
  {
    argumentTypes,
    constantTypes,
    subKernels,
    graphical,
    pipeline,
    immutable,
    flat,
    checkPrecision,
  }: Settings,
  isDouble: boolean,
): string {
  if (checkPrecision)
    throw new Error('An exported kernel has no checks: turn checkPrecision off to export it');
  const arrays = inputs.flatMap((input, index): ExportedInput[] => {
    if (!input.isUsedArray) return [];
    const isConstant = index >= samples.length;
    const type = isConstant ? constantTypes?.[input.name] : argumentTypes?.[index];
    const fixed = isConstant && FIXED_CONSTANT.test(type ?? '') ? constants[input.name] : undefined;
    const keepsElement = input.keepsElement && !fixed;
    return [
      {
        ...input,
        index,
        isConstant,
        fixed,
        keepsElement,
        groupSize: groupSizeOf(type),
        ...textureFieldsOf(input.layout),
      },
    ];
  });
  const exported: Exported = {
    backend,
    scalars: samples.map((sample) => (SCALAR_TYPES.includes(typeof sample) ? typeof sample : null)),
    inputs: arrays,
    outputs: outputs.map((output) => ({
      ...output,
      layout: { ...output.layout, isFlat: flat && !pipeline },
      ...textureFieldsOf(output.layout),
    })),
    keys: subKernels && ['result', ...subKernels.map(({ property }) => String(property))],
    graphical,
    pipeline,
    immutable,
    isDouble,
    memoryPages,
    vertexCode,
    routines: routines.map(({ code, ...rest }) => ({
      ...rest,
      code: typeof code === 'string' ? code : toBase64(code),
    })),
  };
  return [
    'function kernel(surroundings = {}) {',
    '  const exported = {',
    ...Object.entries(exported).map(([name, value]) => `    ${name}: ${literal(value)},`),
    '  };',
    `  ${backend === 'cpu' || backend === 'webgpu' ? drivers[backend] : drivers.gl}`,
    '  return driver.load(exported, surroundings);',
    '}',
  ].join('\n');
}
