// A kernel's settings: what each accepts, what it defaults to, and which of them compiled code depends on.

import { isAbsent, isList, isObject, refuse, toChoice, toFlag, toRecord, toSizes } from '../values/checks';
import { CELLS, type CellType } from '../data/elements';
import { toTypeName } from '../values/type-names';
import type { Surface } from './devices';
import type { Dimensions, Precision, Tactic, TypesByName, Untyped, VariableType } from '../values/types';
import {
  type FunctionSource,
  type NativeFunction,
  type SubKernel,
  toHelpers,
  toNatives,
  toSubKernels,
} from './functions';

export interface KernelSettings {
  /** The size of the grid. */
  output?: Dimensions;
  /** What the kernel reads as `this.constants`. */
  constants?: object;
  /** Results stay on the GPU, as textures. */
  pipeline?: boolean;
  /** Each pipeline result is a new texture, where otherwise a call overwrites the last one. */
  immutable?: boolean;
  /** The kernel calls `this.color`, and draws on its canvas. */
  graphical?: boolean;
  /** A call returns a promise, and the page waits neither for WebGL2 nor for long work on the CPU. */
  asyncMode?: boolean;
  /** The most threads that an awaited call may use on the CPU. By default, one for each core. */
  poolSize?: number | null;
  /** Allows `setOutput` after the first call. */
  dynamicOutput?: boolean;
  /** Compiles for arguments of any size from the start, and so spares one recompile. */
  dynamicArguments?: boolean;
  /** 'double' computes as JavaScript does, on the CPU. 'unsigned' moves float32 through byte textures, bit for bit. */
  precision?: Precision | 'double';
  /** The typed array of the result: 'float' by default, or under precision 'double' that. */
  cellType?: CellType;
  /** The result is one typed array, row-major, and not nested rows. Not under `pipeline`. */
  flat?: boolean;
  /** A whole number that would lose digits throws. */
  checkPrecision?: boolean;
  /** Ends every loop after this many turns. By default loops run to their end. */
  loopMaxIterations?: number;
  /** Makes `Math.random` repeatable. */
  randomSeed?: number | null;
  /** A read out of range throws, where otherwise it gives 0. */
  checkBounds?: boolean;
  /** Checks the first result of each compiled form against the CPU. */
  verify?: boolean;
  /** False computes a cell at a time, with nothing unrolled: the reference for the tuned code. */
  widen?: boolean;
  /** Logs the generated code. */
  debug?: boolean;

  functions?: FunctionSource[] | Record<string, FunctionSource>;
  nativeFunctions?: NativeFunction[];
  /** GLSL that comes before the native functions, or JavaScript function declarations. */
  injectedNative?: string | null;
  subKernels?: SubKernel[];

  argumentTypes?: TypesByName | string[];
  constantTypes?: TypesByName;
  returnType?: VariableType;

  canvas?: Untyped;
  context?: Untyped;

  /** No effect: floats are always packed four to a texel. */
  optimizeFloatMemory?: boolean;
  /** No effect: whole numbers are always exact. */
  strictIntegers?: boolean;
  /** No effect: exact quotients are always exact. */
  fixIntegerDivisionAccuracy?: boolean;
  /** No effect: there is one encoder, and it is exact. */
  useLegacyEncoder?: boolean;
  /** No effect: shaders always use high precision. */
  tactic?: Tactic;
}

const flag =
  (preset: boolean) =>
  (value: unknown, name: string): boolean =>
    toFlag(value, name, preset);

const orNull =
  <Value>(check: (value: unknown, name: string) => Value) =>
  (value: unknown, name: string): Value | null =>
    isAbsent(value) ? null : check(value, name);

const oneOf = <Choice extends string>(...choices: Choice[]) =>
  orNull((value, name) => toChoice(value, name, choices));

function toTypesByName(value: unknown, name: string): TypesByName {
  const entries = Object.entries(toRecord(value, name)).filter(([, type]) => !isAbsent(type));
  return Object.fromEntries(entries.map(([key, type]) => [key, toTypeName(type, `${name}.${key}`)]));
}

function toTypeList(value: unknown, name: string): (VariableType | null)[] {
  if (!isList(value)) refuse(name, 'an array or an object', value);
  return Array.from(value, (type, i) => orNull(toTypeName)(type, `${name}[${i}]`));
}

/** 0 stands for no limit. */
function toLimit(value: unknown, name: string): number {
  if (isAbsent(value) || value === Infinity) return 0;
  if (typeof value !== 'number' || !(value === 0 || value >= 1)) refuse(name, 'a number, at least 1', value);
  return Math.min(Math.floor(value), 2 ** 31 - 1);
}

export const toText = orNull((value, name) =>
  typeof value === 'string' ? value : refuse(name, 'a string', value),
);

export const toCanvas = orNull((value, name) =>
  isObject(value) ? (value as unknown as Surface['canvas']) : refuse(name, 'a canvas', value),
);

export const toContext = orNull((value, name) =>
  isObject(value) ? (value as unknown as Surface['context']) : refuse(name, 'a WebGL or 2D context', value),
);

/** Each gives the value to keep, or throws. Given nothing, it gives the default. */
export const RULES = {
  output: orNull(toSizes),
  constants: orNull(toRecord),
  pipeline: flag(false),
  immutable: flag(false),
  graphical: flag(false),
  asyncMode: flag(false),
  poolSize: (value: unknown, name: string) => toLimit(value, name) || null,
  dynamicOutput: flag(false),
  dynamicArguments: flag(false),
  precision: oneOf('single', 'unsigned', 'double'),
  cellType: oneOf(...(Object.keys(CELLS) as CellType[])),
  flat: flag(false),
  checkPrecision: flag(false),
  loopMaxIterations: toLimit,
  randomSeed: orNull((value, name) =>
    Number.isFinite(value) ? (value as number) : refuse(name, 'a number', value),
  ),
  checkBounds: flag(false),
  verify: flag(false),
  widen: flag(true),
  debug: flag(false),
  functions: toHelpers,
  nativeFunctions: toNatives,
  injectedNative: toText,
  subKernels: toSubKernels,
  argumentTypes: orNull(toTypeList),
  constantTypes: orNull(toTypesByName),
  returnType: orNull(toTypeName),
  canvas: toCanvas,
  context: toContext,
  optimizeFloatMemory: flag(false),
  strictIntegers: flag(false),
  fixIntegerDivisionAccuracy: flag(false),
  useLegacyEncoder: flag(false),
  tactic: oneOf('speed', 'balanced', 'precision'),
} satisfies Record<keyof KernelSettings, (value: unknown, name: string) => unknown>;

export type SettingName = keyof typeof RULES;
export type Settings = { [Name in SettingName]: ReturnType<(typeof RULES)[Name]> };

export const SETTING_NAMES = Object.keys(RULES) as SettingName[];

/** The settings that compiled code is made from. Changing one makes the next call compile. */
export const COMPILED_IN: ReadonlySet<SettingName> = new Set([
  'graphical',
  'dynamicOutput',
  'dynamicArguments',
  'precision',
  'cellType',
  'checkPrecision',
  'loopMaxIterations',
  'checkBounds',
  'verify',
  'widen',
  'functions',
  'nativeFunctions',
  'injectedNative',
  'subKernels',
  'argumentTypes',
  'constantTypes',
  'canvas',
  'context',
]);

export const isDouble = ({ precision, cellType }: { precision?: unknown; cellType?: unknown }): boolean =>
  precision === 'double' || cellType === 'double';

export const cellTypeIn = (settings: Settings): CellType =>
  settings.cellType ?? (isDouble(settings) ? 'double' : 'float');

const DEFAULTS = Object.fromEntries(SETTING_NAMES.map((name) => [name, RULES[name](undefined, name)]));

export const defaultSettings = (): Settings => ({
  ...(DEFAULTS as Settings),
  functions: [],
  nativeFunctions: [],
});
