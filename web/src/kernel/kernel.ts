import type { Extreme } from '../arrays/algorithms';
import type { DeviceArray } from '../arrays/device-array';
import { recorder } from '../arrays/recording';
import type { Values } from '../data/results';
import {
  type Call,
  type CellType,
  type Device,
  EngineKernel,
  type Explanation,
  type Fold,
  type KernelOptions,
  type Output,
  parameterNames,
  type SavedKernel,
  threads,
  toOperand,
} from '../engine';
import { exportKernel, withoutDeviceArrays } from '../standalone/export';
import { standInFor } from '../standalone/samples';
import { isAbsent } from '../values/checks';
import { asDeclared } from '../values/declared';
import { Texture } from '../values/texture';
import { kindOfLayout, namedClass } from '../values/texture-kinds';
import { typeOfResult, typeOfValue } from '../values/type-names';
import { unreadRowsOf, withoutReading } from '../values/unread-rows';
import type { AnyFunction, BackendName, Mode, Untyped } from '../values/types';
import { Configurable } from './configurable';
import { ConstantsCopy } from './constants';
import { type DeviceKind, Devices } from './devices';
import type { KernelFeatures } from './features';
import { toSource } from './functions';
import { type IntoOptions, writerInto } from './into';
import { optionsOf, programOf, resultOf } from './program';
import { reducerOf } from './reduce';
import { save } from './saved';
import {
  cellTypeIn,
  COMPILED_IN,
  isDouble,
  type KernelSettings,
  type SettingName,
  type Settings,
} from './settings';
import type { KernelOutput, KernelVariable, Reducer, Writer } from './types';
import { runResident } from './ways';

declare module '../values/texture' {
  interface Texture {
    /** The kernel that made it. */
    readonly kernel: Kernel;
  }
}

/** What a kernel needs of its instance. gpu.ts declares the whole of it, as the property `gpu`. */
export interface Owner {
  /** @internal */
  readonly devices: Devices;
  /** @internal */
  forget(kernel: Kernel): void;
}

/** @internal What the recorder of arrays/recording.ts offers kernels. */
export interface CallRecorder {
  send<Result>(
    kernel: Kernel,
    args: unknown[],
    options: KernelOptions,
    way: (kernel: EngineKernel, call: Call) => Result,
  ): Result;
}

/** A backend: `WebGL2Kernel`, `CPUKernel` and the others. */
export interface KernelClass extends DeviceKind {
  new (source: AnyFunction | string, settings?: KernelSettings & { gpu?: Owner }): Kernel;
  readonly mode: Mode;
  /** Untyped, so that programs which list the backends of an earlier release still compile. */
  readonly deviceBackend: Untyped;
  readonly isSupported: boolean;
  readonly features: KernelFeatures;
  isContextMatch(context: unknown): boolean;
}

/** A function and its settings, on one device. Programs hold it through the callable from `createKernel`. */
export abstract class Kernel extends Configurable {
  readonly source: string;

  /** Whether it has been compiled, by a call or by `build`. */
  built = false;

  /** Why an instance that could choose runs this kernel on the CPU, or why the CPU has no threads. Otherwise null. */
  fallbackReason: string | null = null;

  /** @internal Counts the changes of settings that change what a call computes. */
  revision = 0;

  /** @internal Counts those that start `Math.random` again from its seed. */
  protected randomRestarts = 0;

  /** @internal */
  protected readonly devices: Devices;

  /** @internal */
  protected isDestroyed = false;

  readonly #owner: Owner | null;
  #device: Device | undefined;
  /** The variant of the latest plain call. */
  #latest: EngineKernel | undefined;
  /** By the backend, and then for `into` the target's type, or for `reduce` its name. */
  readonly #variants = new Map<string, EngineKernel>();
  /** Made by the first call after they were set. */
  #constants: ConstantsCopy | undefined;
  #inferred: Partial<Settings> = {};
  /** The latest result of each output, which the next call overwrites. */
  #textures: Texture[] = [];
  readonly #warned = new Set<string>();
  #firstArguments: (() => unknown)[] = [];

  constructor(source: AnyFunction | string, settings?: KernelSettings & { gpu?: Owner }) {
    super();
    this.source = toSource(source, 'The source of a kernel');
    this.#owner = settings?.gpu ?? null;
    Object.assign(this, { gpu: this.#owner });
    this.devices =
      this.#owner?.devices ?? new Devices(undefined, (this.constructor as KernelClass).deviceBackend);
    this.mergeSettings(settings);
  }

  /** What runs this kernel. */
  get backend(): BackendName {
    return isDouble(this.settings) ? 'cpu' : (this.constructor as KernelClass).deviceBackend;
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
    this.inspect(args, (kernel, call) => kernel.build(call));
    if (!this.built) this.noteBuilt(args);
  }

  /** The same, but the page does not wait for the driver's compiler, where the browser allows that. */
  prepare(...args: KernelVariable[]): Promise<void> {
    return this.track(async () => {
      const loading = this.backend === 'dev' || this.inspect(args, (kernel, call) => kernel.prepare(call));
      if (!this.built) this.noteBuilt(args);
      await loading;
    });
  }

  /** Runs the kernel, and waits for it even under `asyncMode`. */
  run(...args: KernelVariable[]): KernelOutput {
    return this.compute(args) as KernelOutput;
  }

  /** A function that runs the kernel and writes its cells into `target`, in place. */
  into(target: DeviceArray, options?: IntoOptions): Writer {
    return writerInto(this, target, options);
  }

  /** A function that runs the kernel and gives what its cells come to, without keeping them. */
  reduce(name: 'sum' | 'min' | 'max'): Reducer<number>;
  reduce(name: 'argmin' | 'argmax'): Reducer<Extreme>;
  reduce(name: 'last'): Reducer<number | Float32Array>;
  reduce(name: Fold): Reducer<unknown> {
    return reducerOf(this, name);
  }

  /** What the compiler makes of a call with these arguments, and why. */
  explain(...args: KernelVariable[]): Explanation {
    return this.inspect(args, (kernel, call) => kernel.explain(call));
  }

  /** The RGBA bytes of the last picture, top row first unless `flip`. Under `asyncMode`, a promise of them. */
  getPixels(flip?: boolean): Uint8ClampedArray {
    const pixels = this.requirePicture(() => this.readPixels(!!flip));
    return this.settings.asyncMode ? (Promise.resolve(pixels) as never) : pixels;
  }

  /**
   * The source of a function that runs this kernel with no library, on arguments shaped like these.
   * Given none, it takes their shapes from the first call.
   */
  override toString(...args: KernelVariable[]): string {
    const constants = this.#constantsToLookAt().values;
    const samples = withoutDeviceArrays(
      args.length > 0 ? args : this.#firstArguments.map((make) => make()),
      constants,
    );
    const description = this.inspect(samples, (kernel, call) => kernel.describe(call));
    return exportKernel(description, samples, constants, this.settings, isDouble(this.settings));
  }

  /** The source and settings, which `createKernel` opens on any backend. */
  toJSON(): SavedKernel {
    return save(
      this.source,
      this.settings,
      this.#constants?.values ?? this.settings.constants,
      () => this.device,
    );
  }

  /** Frees its code and its last result. Immutable textures and clones stay usable. */
  destroy(): void {
    this.isDestroyed = true;
    this.#discardCode();
    for (const texture of this.#textures.splice(0)) texture.delete();
    this.#owner?.forget(this);
  }

  /** @internal Called once its instance no longer lists it, and so may close its device without a word. */
  noteUnlisted(): void {
    // Only the CPU has results that must outlive their device.
  }

  /** @internal Gives the promise of what `start` does, which `finish` and `destroy` wait for. */
  track<Result>(start: () => Result | Promise<Result>): Promise<Result> {
    return this.devices.calls.track(start);
  }

  /** @internal A call of the callable. */
  invoke(args: unknown[]): unknown {
    return this.settings.asyncMode ? this.invokeAsync(args) : this.compute(args);
  }

  /** @internal It rejects, and never throws. */
  invokeAsync(args: unknown[]): Promise<unknown> {
    return this.track(() => this.computeAsync(args));
  }

  /** @internal */
  get device(): Device {
    if (this.isDestroyed) throw new Error('This kernel was destroyed');
    return (this.#device ??= this.#openDevice());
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

  /** @internal Gives `action` the constants. If this is what copies them, the copy stands only if it succeeds. */
  withConstants<Result>(action: (constants: ConstantsCopy) => Result): Result {
    if (this.#constants) return action(this.#constants);
    const copy = this.#constantsToLookAt();
    try {
      const result = action(copy);
      this.#constants = copy;
      return result;
    } catch (error) {
      copy.release();
      throw error;
    }
  }

  /** @internal Hands the engine's kernel a call that will run. */
  protected send<Result>(
    args: unknown[],
    way: (kernel: EngineKernel, call: Call) => Result,
    kernel = this.#plain,
    size = this.size,
  ): Result {
    return this.withConstants((copy) => {
      const constants = copy.heldOn(kernel.device, this.settings.constantTypes);
      return way(kernel, { args: this.#asDeclared(args), constants, size, isFlat: this.isFlat });
    });
  }

  /** @internal The same for one that will not, and so copies no constant for good. */
  protected inspect<Result>(
    args: unknown[],
    way: (kernel: EngineKernel, call: Call) => Result,
    fold?: Fold,
  ): Result {
    const kernel = fold ? this.#variant(fold, { fold }) : this.#plain;
    const constants = this.#constantsToLookAt().borrowed(this.settings.constantTypes);
    return way(kernel, { args: this.#asDeclared(args), constants, size: this.size });
  }

  /** @internal The same for a call whose cells go to a device array of `cellType`. It may be recorded. */
  sendForArray<Result>(
    args: unknown[],
    cellType: CellType,
    way: (kernel: EngineKernel, call: Call) => Result,
  ): Result {
    const options = { cellType, prefersDense: true, ...(cellType === 'double' && { precision: cellType }) };
    if (recorder) return (recorder as unknown as CallRecorder).send(this, args, options, way);
    return this.send(args, way, this.#variant(cellType, options), []);
  }

  /** @internal One call of what `reduce` gave. */
  total(args: unknown[], fold: Fold, isAwaited: boolean): number[] | Promise<number[]> {
    return this.send(
      args,
      (kernel, call) => kernel.runTotal(call, isAwaited, this.threads),
      this.#variant(fold, { fold }),
    );
  }

  /** @internal Another engine kernel, which the caller destroys. */
  compile(overrides?: KernelOptions): EngineKernel {
    const { source, settings } = this;
    const compiled = new EngineKernel(
      this.device,
      programOf(source, settings),
      {
        ...optionsOf(settings),
        // A device array is never a texture of bytes, and nor is what a reduction reads.
        ...(overrides && settings.precision === 'unsigned' && !isDouble(settings) && { precision: 'single' }),
        ...overrides,
      },
      this.#warned,
    );
    if (settings.randomSeed !== null) compiled.seedRandom(settings.randomSeed);
    return compiled;
  }

  /** @internal */
  inferred(name: SettingName): unknown {
    if (name === 'canvas' || name === 'context') {
      const canOpen = !this.isDestroyed && 'deviceBackend' in this.constructor;
      return (canOpen ? this.device : this.#device)?.[name];
    }
    if (name === 'cellType') return cellTypeIn(this.settings);
    if (name === 'precision' && isDouble(this.settings)) return 'double';
    if (name === 'precision' && this.settings.graphical) return 'unsigned';
    return this.#inferred[name];
  }

  /** @internal */
  protected willChange(name: SettingName, value: unknown): void {
    const { output, dynamicOutput } = this.settings;
    const isResized = name === 'output' && this.built && String(value) !== String(output);
    if (isResized && !dynamicOutput && (this.constructor as KernelClass).deviceBackend !== 'cpu')
      throw new Error('Resizing a kernel with dynamicOutput: false is not possible');

    if (value === this.settings[name] && name !== 'constants' && name !== 'randomSeed') return;
    if (name === 'constants') {
      this.#constants?.release();
      this.#constants = undefined;
    } else if (name === 'randomSeed') {
      this.#variants.forEach((compiled) => compiled.seedRandom(value as Settings['randomSeed']));
    } else if (COMPILED_IN.has(name)) {
      this.#discardCode();
    } else {
      return;
    }
    if (['canvas', 'context', 'precision', 'cellType'].includes(name)) this.#device = undefined;
    if (name !== 'constants') this.randomRestarts++;
    this.revision++;
  }

  /** @internal A call that is not under `asyncMode`. */
  protected abstract compute(args: unknown[]): unknown;

  /** @internal The result, or a promise of it. */
  protected computeAsync(args: unknown[]): unknown {
    return this.compute(args);
  }

  /** @internal A plain result, without blocking. */
  protected computeLater(args: unknown[], wrap = (values: Values) => values): Promise<unknown> {
    // Settings may change, and the kernel be destroyed, before the values arrive.
    const [{ subKernels }, rank, { backend }] = [this.settings, this.size.length, this.device];
    const arrival = this.send(args, (kernel, call) => kernel.runAwaited(call, this.threads));
    if (!this.built) this.noteBuilt(args);
    return arrival.then((outputs) => {
      this.#inferred.returnType ??= typeOfResult(outputs[0], rank);
      if (backend === 'cpu') this.fallbackReason ??= threads.refusal;
      return resultOf(outputs.map(wrap), subKernels);
    });
  }

  /** @internal What a call returns. */
  protected conclude(args: unknown[], outputs: (Values | Texture)[]): unknown {
    if (!this.built) this.noteBuilt(args);
    this.#inferred.returnType ??= typeOfResult(withoutReading(outputs[0]) as object, this.size.length);
    return resultOf(outputs, this.settings.subKernels);
  }

  /** @internal */
  protected draw(args: unknown[]): Texture | undefined {
    const { pipeline, immutable } = this.settings;
    const [picture] = this.keep(this.send(args, runResident));
    if (!this.built) this.noteBuilt(args);
    if (!pipeline || this.backend === 'cpu') void this.device.present(picture[toOperand]());
    if (!pipeline) return undefined;
    return immutable ? picture.clone() : picture;
  }

  /** @internal */
  protected requirePicture<Picture>(find: () => Picture | null | undefined): Picture {
    if (!this.settings.graphical) throw new Error('getPixels needs a kernel with graphical: true');
    const picture = find();
    if (!picture) throw new Error('getPixels has no picture to read: call the kernel first');
    return picture;
  }

  /** @internal */
  protected readPixels(bottomFirst: boolean): Uint8ClampedArray | undefined {
    return this.texture?.[toOperand]().pixels(bottomFirst);
  }

  /** @internal */
  protected wrap(output: Output): Texture {
    const Class = namedClass(Texture, kindOfLayout(output.layout, this.settings.optimizeFloatMemory));
    return new Class(output, this);
  }

  /** @internal Overwrites the latest results with these. */
  protected keep(outputs: Output[]): Texture[] {
    const textures = this.#textures;
    outputs.forEach((output, i) => {
      if (i < textures.length && !textures[i].deleted) textures[i].replace(output);
      else textures[i] = this.wrap(output);
    });
    while (textures.length > outputs.length) textures.pop()?.delete();
    return textures;
  }

  /** @internal */
  protected noteBuilt(given: unknown[]): void {
    const args = given.map(withoutReading);
    const { constants, strictIntegers, debug } = this.settings;
    const typeOf = (value: unknown) => (isAbsent(value) ? null : typeOfValue(value, strictIntegers));
    const constantTypes = Object.entries(constants ?? {}).map(([name, value]) => [name, typeOf(value)]);
    this.built = true;
    this.#firstArguments = args.map(standInFor);
    this.#inferred = {
      argumentTypes: args.map(typeOf) as Settings['argumentTypes'],
      constantTypes: Object.fromEntries(constantTypes) as Settings['constantTypes'],
      precision: this.device.backend === 'cpu' || this.device.features.floatTextures ? 'single' : 'unsigned',
    };
    if (debug && this.backend !== 'dev') console.log(this.explain(...(args as KernelVariable[])).code);
  }

  /** @internal How many of the CPU's an awaited call may use. */
  protected get threads(): number {
    return threads.countFor(this.settings.poolSize);
  }

  /** @internal */
  get isFlat(): boolean {
    return this.settings.flat && !this.settings.pipeline;
  }

  #openDevice(): Device {
    const [kind, { settings }] = [this.constructor as KernelClass, this];
    if (!isDouble(settings)) return this.devices.get(kind, settings);
    const device = this.devices.forDoubles(kind, settings);
    if (kind.deviceBackend === 'cpu') return device;
    if (settings.graphical && (settings.canvas || settings.context))
      throw new Error("A kernel of precision 'double' can draw on a given canvas only in mode 'cpu'");
    this.fallbackReason = "precision 'double' runs only on the CPU";
    return device;
  }

  get #plain(): EngineKernel {
    return this.#latest?.device === this.device ? this.#latest : (this.#latest = this.#variant());
  }

  #variant(name?: CellType | Fold, options?: KernelOptions): EngineKernel {
    const key = `${this.device.backend} ${name}`;
    let variant = this.#variants.get(key);
    if (!variant) this.#variants.set(key, (variant = this.compile(options)));
    return variant;
  }

  #constantsToLookAt(): ConstantsCopy {
    return this.#constants ?? new ConstantsCopy(this.settings.constants ?? {}, this.device);
  }

  #asDeclared(args: unknown[]): unknown[] {
    const types = this.settings.argumentTypes;
    const operands = args.some(unreadRowsOf) ? args.map((value) => unreadRowsOf(value) ?? value) : args;
    return types ? operands.map((value, i) => asDeclared(value, types[i])) : operands;
  }

  #discardCode(): void {
    this.#variants.forEach((compiled) => compiled.destroy());
    this.#variants.clear();
    this.#latest = undefined;
    this.#constants?.release();
  }
}
