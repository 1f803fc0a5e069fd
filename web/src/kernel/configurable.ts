// Every setting as a property, `kernel.pipeline`, and as a chainable setter, `kernel.setPipeline(true)`.

import { isList, isObject, toRecord } from '../values/checks';
import { addDeprecatedMethods, type DeprecatedMethods, FORMER_SETTINGS, upgradeSettings } from './deprecated';
import { warnOfUnknownNames } from '../values/names';
import type { CellType } from '../engine';
import type { Constants } from './types';
import type { Tactic, TypesByName, Untyped, VariableType } from '../values/types';
import {
  type FunctionSettings,
  type FunctionSource,
  type HelperFunction,
  type NativeFunction,
  type SubKernel,
  toHelper,
  toHelpers,
  toNative,
  toNatives,
} from './functions';
import {
  defaultSettings,
  type KernelSettings,
  RULES,
  SETTING_NAMES,
  type SettingName,
  type Settings,
} from './settings';

type Setters = {
  [Name in SettingName as `set${Capitalize<Name>}`]: <This>(this: This, value: KernelSettings[Name]) => This;
};

type Flags = { [Name in SettingName as Settings[Name] extends boolean ? Name : never]: boolean };

/** A setting that was never given reads as null. */
interface Properties extends Flags {
  output: number[];
  constants: Constants;
  /** A `Precision`, or 'double'. */
  precision: Untyped;
  cellType: CellType;
  loopMaxIterations: number;
  randomSeed: number | null;
  poolSize: number | null;
  functions: HelperFunction[];
  nativeFunctions: NativeFunction[];
  injectedNative: string | null;
  subKernels: SubKernel[];
  argumentTypes: VariableType[];
  constantTypes: TypesByName;
  returnType: VariableType;
  canvas: Untyped;
  context: Untyped;
  tactic: Tactic;
}

type WrittenOut = 'setConstants' | 'setArgumentTypes' | 'setFunctions' | 'setNativeFunctions';

/** Holds what is generated from the table of settings, at the end of this file. */
const Generated = class {} as new () => Properties & Omit<Setters, WrittenOut> & DeprecatedMethods;

export abstract class Configurable extends Generated {
  /** @internal */
  readonly settings = defaultSettings();

  abstract get argumentNames(): string[];

  /** Applies several settings. Unknown names are ignored, with a warning. */
  mergeSettings(settings?: KernelSettings): void {
    const given = upgradeSettings(toRecord(settings, 'The settings of a kernel'));
    warnOfUnknownNames(given, SETTING_NAMES, FORMER_SETTINGS);
    for (const name of SETTING_NAMES) {
      const value = given[name];
      if (value === undefined) continue;
      const isKeyed = name === 'argumentTypes' && isObject(value) && !isList(value);
      this.assign(name, isKeyed ? this.#typesInOrder(value) : value);
    }
  }

  setConstants<Given extends object = Constants>(constants: Given): this {
    return this.assign('constants', constants);
  }

  /** By position, or by the names of the parameters. */
  setArgumentTypes(types: TypesByName | string[]): this {
    return this.assign('argumentTypes', isObject(types) && !isList(types) ? this.#typesByName(types) : types);
  }

  addFunction(source: FunctionSource, settings?: FunctionSettings): this {
    return this.setFunctions([toHelper(source, settings)]);
  }

  /** Adds to the functions that the kernel already has. */
  setFunctions(functions: KernelSettings['functions']): this {
    return this.assign('functions', [...this.settings.functions, ...toHelpers(functions)]);
  }

  addNativeFunction(name: string, source: string, settings?: FunctionSettings): this {
    return this.setNativeFunctions([toNative(name, source, settings)]);
  }

  /** Adds to the native functions that the kernel already has. */
  setNativeFunctions(functions: NativeFunction[]): this {
    return this.assign('nativeFunctions', [...this.settings.nativeFunctions, ...toNatives(functions)]);
  }

  addSubKernel(subKernel: SubKernel): this {
    return this.assign('subKernels', [...(this.settings.subKernels ?? []), subKernel]);
  }

  /** @internal The one way in. A value that is refused changes nothing. */
  assign(name: SettingName, value: unknown): this {
    const checked = RULES[name](value, name);
    this.willChange(name, checked);
    (this.settings as Record<SettingName, unknown>)[name] = checked;
    return this;
  }

  /** @internal May refuse the change, by throwing. */
  protected abstract willChange(name: SettingName, value: unknown): void;

  /** @internal What a setting reads as when it was not given. */
  abstract inferred(name: SettingName): unknown;

  /** Among settings the order counts, since a minifier renames parameters. Keys place only a partial list. */
  #typesInOrder(types: Record<string, unknown>): unknown[] {
    const [keys, names] = [Object.keys(types), this.argumentNames];
    const isPartial = keys.length < names.length && keys.every((key) => names.includes(key));
    return isPartial ? this.#typesByName(types) : Object.values(types);
  }

  #typesByName(types: Record<string, unknown>): unknown[] {
    const [byName, names] = [new Map(Object.entries(types)), this.argumentNames];
    const stray = [...byName.keys()].find((key) => !names.includes(key));
    if (stray !== undefined) {
      throw new Error(`argumentTypes: unable to find argument ${stray} among (${names.join(', ')})`);
    }
    return names.map((name) => byName.get(name));
  }
}

for (const name of SETTING_NAMES) {
  function assign(this: Configurable, value: unknown) {
    return this.assign(name, value);
  }
  function get(this: Configurable) {
    return this.settings[name] ?? this.inferred(name) ?? null;
  }
  Object.defineProperties(Generated.prototype, {
    [name]: { get, set: assign },
    [`set${name[0].toUpperCase()}${name.slice(1)}`]: { value: assign, writable: true },
  });
}
addDeprecatedMethods(Generated.prototype as object);
