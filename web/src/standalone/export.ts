// `kernel.toString()`: the compiled passes, a table of their arrays, and as much of a driver as they need.

import { DeviceArray } from '../arrays/device-array';
import { kindOfLayout } from '../compat/texture-kinds';
import type { Backend, CompiledKernel, Format, Layout, Size } from '../engine';
import type { Settings } from '../kernel/settings';
import { cpuDriver } from './cpu-driver';
import { type Driver, entryPoint, type Needs, PACKING, PICTURE_OUT, PICTURES_IN, SCALARS } from './driver';
import { glDriver } from './gl-driver';
import { firstRow } from './samples';
import { lines, literal } from './text';

const DRIVERS: Record<Backend, Driver> = {
  webgl2: glDriver('webgl2'),
  webgl: glDriver('webgl'),
  cpu: cpuDriver,
};

const ELEMENTS: Record<Format, string> = {
  float32: 'Float32Array',
  floatBytes: 'Float32Array',
  int32: 'Int32Array',
  uint32: 'Uint32Array',
  unorm8: 'Uint8Array',
};

/** Constants of these types keep their values, as numbers do. */
const FIXED_CONSTANT = /^(Array|Matrix)\(\d\)$/;

/** The name of an integer array's class. Code compiled for one relies on its range. */
function integerClassOf(sample: unknown): string | undefined {
  const name = firstRow(sample)?.constructor.name ?? '';
  return /^(Int|Uint)/.test(name) ? name : undefined;
}

/** An entry in the table of arrays. The bytes of a picture's row count as one axis. */
function entryOf(layout: Layout, address: number, driver: Driver): object {
  const { format, shape, strides } = layout;
  const isPicture = format === 'unorm8';
  return {
    elements: ELEMENTS[format],
    shape: isPicture ? [...shape.slice(0, -2), 4 * shape[shape.length - 2]] : shape,
    strides: strides.slice(0, isPicture ? -2 : -1),
    isPicture: isPicture || undefined,
    ...driver.placeOf(layout, address),
  };
}

/** What a texture with this layout says of itself. One that says the same is read where it lies. */
function textureFieldsOf(layout: Layout): object {
  const { cells, rank } = kindOfLayout(layout, false);
  return { type: cells.type, output: layout.shape.slice(0, rank).reverse() };
}

const table = (name: string, rows: string[]) =>
  rows.length === 1
    ? `  const ${name} = [${rows[0]}];`
    : `  const ${name} = [\n${rows.map((row) => `    ${row},\n`).join('')}  ];`;

/** A view's strides and offset mean nothing outside this library. */
function withoutDeviceArrays(args: unknown[], constants: Settings['constants']): unknown[] {
  const [name] = Object.entries(constants ?? {}).find(([, value]) => value instanceof DeviceArray) ?? [];
  if (name)
    throw new Error(
      `The constant '${name}' is a device array, and cannot be exported: pass it as an argument`,
    );
  return args.map((value): unknown => (value instanceof DeviceArray ? value.toArray() : value));
}

export function exportKernel(
  kernel: CompiledKernel,
  args: unknown[],
  size: Size,
  settings: Settings,
): string {
  const samples = withoutDeviceArrays(args, settings.constants);
  const description = kernel.describe(samples, size);
  const { backend, inputs, outputs, passes, memoryPages, vertexCode } = description;
  const { constants, constantTypes, subKernels, graphical, pipeline, immutable } = settings;
  const driver = DRIVERS[backend];
  const isRead = (index: number) => passes.some((pass) => pass.arrays.includes(index));

  const inputRows = inputs.flatMap(({ name, constant, layout, address }, index) => {
    if (!layout || !isRead(index)) return [];
    const sample = constant ? constants?.[name] : samples[index];
    const fixed = constant && FIXED_CONSTANT.test(constantTypes?.[name] ?? '') ? sample : undefined;
    const entry = { name, index, constant: constant || undefined, fixed };
    const only = fixed ? undefined : integerClassOf(sample);
    const fields = backend !== 'cpu' && textureFieldsOf(layout);
    return [literal({ ...entry, only, ...entryOf(layout, address, driver), ...fields })];
  });
  const outputRows = outputs.map(({ layout, address }) => {
    const fields = backend !== 'cpu' && pipeline && textureFieldsOf(layout);
    return literal({ ...entryOf(layout, address, driver), ...fields });
  });
  const passRows = passes.map((pass) => `{ ${driver.fieldsOf(pass).join(', ')} }`);

  const needs: Needs = { graphical, pipeline, immutable, memoryPages, vertexCode };
  const takesScalars = passes.some((pass) =>
    [...pass.floats, ...pass.ints].some((param) => 'input' in param),
  );
  const takesPictures = inputs.some(({ layout }, index) => layout?.format === 'unorm8' && isRead(index));
  const keys = subKernels && ['result', ...subKernels.map(({ property }) => String(property))];
  const result = keys
    ? `Object.fromEntries(${literal(keys)}.map((key, i) => [key, results[i]]))`
    : 'results[0]';

  return lines(
    'function kernel({ context, canvas, constants = {} } = {}) {',
    table('inputs', inputRows),
    table('outputs', outputRows),
    table('passes', passRows),
    takesScalars && SCALARS,
    PACKING,
    takesPictures && PICTURES_IN,
    driver.source(needs),
    entryPoint(samples.length, result),
    graphical && PICTURE_OUT,
    '  return run;',
    '}',
  );
}
