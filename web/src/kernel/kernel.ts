import type { DeviceArray } from '../arrays/device-array';
import { type IntoOptions, type Writer, writerInto } from '../arrays/into';
import { isAbsent } from '../checks';
import type { KernelFeatures } from '../compat/features';
import { groupingArguments } from '../compat/flat-vectors';
import { kindOfLayout, namedClass } from '../compat/texture-kinds';
import { typeOfResult, typeOfValue } from '../compat/type-names';
import { type DeviceKind, Devices } from '../devices';
import {
  type CellType,
  type CompiledKernel,
  type Device,
  type DeviceBuffer,
  type Explanation,
  type KernelOptions,
  parameterNames,
  type SavedKernel,
  toOperand,
  type Values,
} from '../engine';
import type { GPU } from '../gpu';
import { exportKernel } from '../standalone/export';
import { standInFor } from '../standalone/samples';
import { Texture } from '../texture';
import type { AnyFunction, BackendName, KernelOutput, KernelVariable, Mode } from '../types';
import { Configurable } from './configurable';
import { toSource } from './functions';
import { operandsOf, optionsOf, programOf, resultOf } from './program';
import { save } from './saved';
import { COMPILED_IN, type KernelSettings, type SettingName, type Settings } from './settings';

/** A backend: `WebGL2Kernel`, `CPUKernel` and the others. */
export interface KernelClass extends DeviceKind {
  new (source: AnyFunction | string, settings?: KernelSettings & { gpu?: GPU }): Kernel;
  readonly mode: Mode;
  readonly isSupported: boolean;
  readonly features: KernelFeatures;
  isContextMatch(context: unknown): boolean;
}

/** A function and its settings, on one device. Programs hold it through the callable from `createKernel`. */
export abstract class Kernel extends Configurable {
  readonly source: string;
  readonly gpu: GPU | null;

  /** Whether it has been compiled, by a call or by `build`. */
  built = false;

  /** Why an instance that could choose runs this kernel on the CPU. Otherwise null. */
  fallbackReason: string | null = null;

  /** @internal Counts the changes of settings that change what a call computes. */
  revision = 0;

  readonly #devices: Devices;
  #device: Device | undefined;
  #compiled: CompiledKernel | undefined;
  /** For `into`, by the target's type. */
  readonly #writers = new Map<CellType, CompiledKernel>();
  #inferred: Partial<Settings> = {};
  /** The latest result of each output, which the next call overwrites. */
  #textures: Texture[] = [];
  #firstArguments: (() => unknown)[] = [];
  #destroyed = false;

  constructor(source: AnyFunction | string, settings?: KernelSettings & { gpu?: GPU }) {
    super();
    this.source = toSource(source, 'The source of a kernel');
    this.gpu = settings?.gpu ?? null;
    this.#devices = this.gpu?.devices ?? new Devices();
    this.mergeSettings(settings);
  }

  /** What runs this kernel. */
  get backend(): BackendName {
    return (this.constructor as KernelClass).deviceBackend;
  }

  get argumentNames(): string[] {
    return parameterNames(this.source);
  }

  /** The result that the next call overwrites, if there is one. */
  get texture(): Texture | null {
    return this.#textures[0] ?? null;
  }

  get mappedTextures(): Texture[] | null {
    return this.#textures.length > 1 ? this.#textures.slice(1) : null;
  }

  /** Compiles for arguments like these, and runs nothing. */
  build(...args: KernelVariable[]): void {
    this.compiled.build(args, this.size);
    if (!this.built) this.noteBuilt(args);
  }

  /** Runs the kernel, and waits for it even under `asyncMode`. */
  run(...args: KernelVariable[]): KernelOutput {
    return this.compute(args) as KernelOutput;
  }

  /** A function that runs the kernel and writes its cells into `target`, in place. */
  into(target: DeviceArray, options?: IntoOptions): Writer {
    return writerInto(this, target, options);
  }

  /** What the compiler makes of a call with these arguments, and why. */
  explain(...args: KernelVariable[]): Explanation {
    return this.compiled.explain(args, this.size);
  }

  /** The RGBA bytes of the last picture, top row first unless `flip`. Under `asyncMode`, a promise of them. */
  getPixels(flip?: boolean): Uint8ClampedArray {
    if (!this.settings.graphical) throw new Error('getPixels needs a kernel with graphical: true');
    const pixels = this.readPixels(!!flip);
    if (!pixels) throw new Error('getPixels has no picture to read: call the kernel first');
    return this.settings.asyncMode ? (Promise.resolve(pixels) as never) : pixels;
  }

  /**
   * The source of a function that runs this kernel with no library, on arguments shaped like these.
   * Given none, it takes their shapes from the first call.
   */
  override toString(...args: KernelVariable[]): string {
    const samples = args.length > 0 ? args : this.#firstArguments.map((make) => make());
    return exportKernel(this.compiled, samples, this.size, this.settings);
  }

  /** The source and settings, which `createKernel` opens on any backend. */
  toJSON(): SavedKernel {
    return save(this.source, this.settings, (value) => this.device.upload(value));
  }

  /** Frees its code and its last result. Immutable textures and clones stay usable. */
  destroy(): void {
    this.#destroyed = true;
    this.#discardCode();
    for (const texture of this.#textures.splice(0)) texture.delete();
    this.gpu?.forget(this);
  }

  /** @internal A call of the callable. */
  invoke(args: unknown[]): unknown {
    return this.settings.asyncMode ? this.invokeAsync(args) : this.compute(args);
  }

  /** @internal It rejects, and never throws. */
  invokeAsync(args: unknown[]): Promise<unknown> {
    return this.#devices.keepOpenFor(new Promise((resolve) => resolve(this.computeAsync(args))));
  }

  /** @internal */
  get device(): Device {
    if (this.#destroyed) throw new Error('This kernel was destroyed');
    return (this.#device ??= this.#devices.get(this.constructor as KernelClass, this.settings));
  }

  /** @internal The grid of a call. */
  get size(): number[] {
    const { output, graphical } = this.settings;
    if (!output)
      throw new Error('The kernel has no output: give its size in the settings, or with setOutput');
    if (!graphical) return output;
    if (output.length !== 2) throw new Error('Output must have 2 dimensions on graphical mode');
    return output.map(Math.trunc); // as a canvas does with innerWidth / 2
  }

  /** @internal The engine's kernel for the settings as they are now. */
  get compiled(): CompiledKernel {
    return (this.#compiled ??= this.compile());
  }

  /** @internal The same with cells as a device array of this type stores them. */
  compiledFor(cellType: CellType): CompiledKernel {
    let compiled = this.#writers.get(cellType);
    if (!compiled) this.#writers.set(cellType, (compiled = this.compile({ cellType, precision: 'single' })));
    return compiled;
  }

  /** @internal Another engine kernel, which the caller destroys. */
  compile(overrides?: KernelOptions): CompiledKernel {
    const { source, settings } = this;
    const compiled = this.device.createKernel(programOf(source, settings), {
      ...optionsOf(settings),
      ...overrides,
    });
    if (settings.randomSeed !== null) compiled.seedRandom(settings.randomSeed);
    return groupingArguments(compiled, settings.argumentTypes);
  }

  /** @internal */
  inferred(name: SettingName): unknown {
    if (name === 'canvas' || name === 'context') {
      const canOpen = !this.#destroyed && 'deviceBackend' in this.constructor;
      return (canOpen ? this.device : this.#device)?.[name];
    }
    if (name === 'precision' && this.settings.graphical) return 'unsigned';
    return this.#inferred[name];
  }

  /** @internal */
  protected willChange(name: SettingName, value: unknown): void {
    if (value === this.settings[name] && name !== 'constants' && name !== 'randomSeed') return;
    if (name === 'constants') {
      const operands = () => operandsOf(value as Settings['constants'], this.settings.constantTypes);
      this.#forEachCompiled((compiled) => compiled.setConstants(operands()));
    } else if (name === 'randomSeed') {
      this.#forEachCompiled((compiled) => compiled.seedRandom(value as Settings['randomSeed']));
    } else if (COMPILED_IN.has(name)) {
      this.#discardCode();
    } else {
      return;
    }
    if (name === 'canvas' || name === 'context') this.#device = undefined;
    this.revision++;
  }

  /** @internal One result for each output of a kernel that is not graphical. */
  protected abstract computeOutputs(args: unknown[]): (Values | Texture)[];

  /** @internal */
  protected compute(args: unknown[]): unknown {
    return this.settings.graphical ? this.draw(args) : this.finish(args, this.computeOutputs(args));
  }

  /** @internal The result, or a promise of it. */
  protected computeAsync(args: unknown[]): unknown {
    return this.compute(args);
  }

  /** @internal What a call returns. */
  protected finish(args: unknown[], outputs: (Values | Texture)[]): unknown {
    if (!this.built) this.noteBuilt(args);
    this.#inferred.returnType ??= typeOfResult(outputs[0], this.size.length);
    return resultOf(outputs, this.settings.subKernels);
  }

  /** @internal */
  protected draw(args: unknown[]): Texture | undefined {
    const { pipeline, immutable } = this.settings;
    const [picture] = this.keep(this.compiled.runResident(args, this.size));
    if (!this.built) this.noteBuilt(args);
    if (!pipeline || this.backend === 'cpu') this.device.present(picture[toOperand]());
    if (!pipeline) return undefined;
    return immutable ? picture.clone() : picture;
  }

  /** @internal */
  protected readPixels(bottomFirst: boolean): Uint8ClampedArray | undefined {
    return this.texture?.[toOperand]().pixels(bottomFirst);
  }

  /** @internal */
  protected wrap(buffer: DeviceBuffer): Texture {
    const Class = namedClass(Texture, kindOfLayout(buffer.layout, this.settings.optimizeFloatMemory));
    return new Class(buffer, this);
  }

  /** @internal Overwrites the latest results with these. */
  protected keep(buffers: DeviceBuffer[]): Texture[] {
    const textures = this.#textures;
    buffers.forEach((buffer, i) => {
      if (i < textures.length && !textures[i].deleted) textures[i].replace(buffer);
      else textures[i] = this.wrap(buffer);
    });
    while (textures.length > buffers.length) textures.pop()?.delete();
    return textures;
  }

  /** @internal */
  protected noteBuilt(args: unknown[]): void {
    const { constants, strictIntegers, debug } = this.settings;
    const typeOf = (value: unknown) => (isAbsent(value) ? null : typeOfValue(value, strictIntegers));
    const constantTypes = Object.entries(constants ?? {}).map(([name, value]) => [name, typeOf(value)]);
    this.built = true;
    this.#firstArguments = args.map(standInFor);
    this.#inferred = {
      argumentTypes: args.map(typeOf) as Settings['argumentTypes'],
      constantTypes: Object.fromEntries(constantTypes) as Settings['constantTypes'],
      precision: this.backend === 'cpu' || this.device.features.floatTextures ? 'single' : 'unsigned',
    };
    if (debug && this.backend !== 'dev') console.log(this.compiled.explain(args, this.size).code);
  }

  #forEachCompiled(action: (compiled: CompiledKernel) => void): void {
    if (this.#compiled) action(this.#compiled);
    this.#writers.forEach(action);
  }

  #discardCode(): void {
    this.#forEachCompiled((compiled) => compiled.destroy());
    this.#writers.clear();
    this.#compiled = undefined;
  }
}
