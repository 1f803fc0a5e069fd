// The functions that a kernel may call, from every form in which they can be given to one plain form.

import { isAbsent, isList, isObject, refuse, toRecord } from '../values/checks';
import type { AnyFunction, TypesByName, VariableType } from '../values/types';

export interface FunctionSettings {
  /** What kernels call it, if its source does not say: a minifier drops names. */
  name?: string;
  argumentTypes?: Record<string, string> | string[];
  returnType?: string;
}

/** A function, its source, or either of those with settings. */
export type FunctionSource =
  AnyFunction | string | ({ source: AnyFunction | string; settings?: FunctionSettings } & FunctionSettings);

export interface HelperFunction extends FunctionSettings {
  source: string;
}

/** GLSL on WebGL, or JavaScript anywhere. */
export interface NativeFunction {
  name: string;
  source: string;
  argumentTypes?: TypesByName | string[];
  returnType?: VariableType;
}

/** A function of a kernel map. What it last returned in each cell is the result's `property`. */
export interface SubKernel {
  name: string;
  source: string;
  property: string | number;
}

/** The name after `function`: empty if there is none, and undefined for an arrow or a method. */
export function declaredName(source: string): string | undefined {
  return /^\s*function\b\s*([\p{ID_Continue}$]*)/u.exec(source)?.[1];
}

export function toSource(value: unknown, what: string): string {
  if (typeof value === 'function') return value.toString();
  return typeof value === 'string' ? value : refuse(what, 'a function or its source', value);
}

const ownName = (value: unknown) => (typeof value === 'function' ? value.name : '');

/** The items of a list, or of an object, each with its key. */
function entriesOf(value: unknown, what: string): [key: string | undefined, item: unknown][] {
  if (isAbsent(value)) return [];
  if (isList(value)) return Array.from(value, (item) => [undefined, item]);
  return isObject(value) ? Object.entries(value) : refuse(what, 'an array', value);
}

export function toHelper(value: unknown, settings?: unknown, key?: string): HelperFunction {
  if (isObject(value) && 'source' in value) return toHelper(value.source, value.settings ?? value, key);

  const source = toSource(value, 'An added function');
  const { name, argumentTypes, returnType } = toRecord(
    isList(settings) ? null : settings,
    "A function's settings",
  ) as FunctionSettings;
  if (!isAbsent(name) && typeof name !== 'string') refuse("A function's name", 'a string', name);
  const names = [name, declaredName(source), key, ownName(value)];
  return { name: names.find(Boolean), source, argumentTypes, returnType };
}

export function toHelpers(value: unknown): HelperFunction[] {
  return entriesOf(value, 'functions').map(([key, item]) => toHelper(item, undefined, key));
}

export function toNative(name: unknown, source: unknown, settings?: unknown): NativeFunction {
  if (typeof name !== 'string' || !name) refuse("A native function's name", 'a string', name);
  const { argumentTypes, returnType } = toRecord(
    settings,
    "A function's settings",
  ) as Partial<NativeFunction>;
  return { name, source: toSource(source, `The native function '${name}'`), argumentTypes, returnType };
}

export function toNatives(value: unknown): NativeFunction[] {
  return entriesOf(value, 'nativeFunctions').map(([key, item]) =>
    isObject(item) ? toNative(item.name ?? key, item.source, item.settings ?? item) : toNative(key, item),
  );
}

function toSubKernel(value: unknown): SubKernel {
  const { name, source, property } = toRecord(value, 'A subKernel');
  if (typeof property !== 'string' && typeof property !== 'number') {
    refuse('The property of a subKernel', 'a string or a number', property);
  }
  if (property === 'result')
    throw new Error("A mapped function cannot take the key 'result': the kernel has it");
  const text = toSource(source, `The mapped function '${property}'`);
  if (typeof name !== 'string' || !name)
    refuse(`The name of the mapped function '${property}'`, 'a string', name);
  return { name, source: text, property };
}

export function toSubKernels(value: unknown): SubKernel[] | null {
  return isAbsent(value) ? null : entriesOf(value, 'subKernels').map(([, item]) => toSubKernel(item));
}

/** From the first argument of `createKernelMap`. A function goes by its own name, or else by its key. */
export function mapToSubKernels(map: unknown): SubKernel[] {
  if (!isObject(map)) refuse('The functions of a kernel map', 'an object or an array', map);
  return entriesOf(map, 'The functions of a kernel map').map(([key, item], index) => {
    const source = toSource(item, `The mapped function '${key ?? index}'`);
    const declared = declaredName(source);
    const names = declared === undefined ? [ownName(item), key] : [declared, key, ownName(item)];
    return toSubKernel({ name: names.find(Boolean), source, property: key ?? index });
  });
}
