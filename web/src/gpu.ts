import { createFrom, createZeroed, type DeviceArrayOptions, type TypeExpression } from './arrays/create';
import type { DeviceArray } from './arrays/device-array';
import { isObject, refuse, toFlag, toRecord } from './values/checks';
import { warnOfUnknownNames } from './values/names';
import { Devices, type Surface } from './kernel/devices';
import {
  type CellType,
  type Device,
  isWebGpuAvailable,
  type Order,
  type SavedKernel,
  webGpuSourceOf,
} from './engine';
import { AutoDevices } from './kernel/auto-devices';
import { type CallableKernel, makeCallable } from './kernel/callable';
import { combine } from './kernel/combine';
import { CPUKernel } from './kernel/cpu-kernel';
import {
  type FunctionSettings,
  type FunctionSource,
  type HelperFunction,
  mapToSubKernels,
  type NativeFunction,
  toHelper,
  toHelpers,
  toNative,
  toNatives,
} from './kernel/functions';
import { HeadlessGLKernel, WebGL2Kernel, WebGLKernel } from './kernel/gl-kernel';
import type { Kernel, KernelClass } from './kernel/kernel';
import { Mapper, type MapSettings } from './kernel/map';
import { open } from './kernel/saved';
import { isDouble, type KernelSettings, toCanvas, toContext, toText } from './kernel/settings';
import { WebGPUKernel } from './kernel/webgpu-kernel';
import type { ArrayOfExpression, AxesOfData, AxesOfSizes, CellTypeOfData } from './inference/device-array';
import type { FunctionFor, InferableSettings, KernelFor, OnlyKnown } from './inference/kernel';
import type { Awaiting } from './inference/results';
import { backendOfContext, backendsOf, firstThatWorks, GL_BACKENDS } from './modes';
import {
  type CallablePipeline,
  makeCallablePipeline,
  Pipeline,
  type PipelineFunction,
  type PipelineSettings,
} from './pipeline/pipeline';
import type { KernelFunction, KernelVariable, MappedResult } from './kernel/types';
import type { AnyFunction, Mode, NumberArray, ThreadFunction, Untyped, UpToFourDeep } from './values/types';

declare module './kernel/kernel' {
  interface Kernel {
    /** The instance that made it. */
    readonly gpu: GPU | null;
  }
}

export interface GPUSettings extends Pick<
  KernelSettings,
  'canvas' | 'context' | 'functions' | 'nativeFunctions'
> {
  /** Without one, the best WebGL that there is, or else the CPU. */
  mode?: Mode | null;
  /** A `GPUDevice` to share with a renderer. It implies mode 'webgpu'. */
  device?: object | null;
  /** The default for its kernels. Its device arrays then refuse data that would lose digits, and sums that would wrap. */
  checkPrecision?: boolean;
}

type ArrayData = Exclude<KernelVariable, number | boolean>;

const INSTANCE_SETTINGS = [
  'mode',
  'canvas',
  'context',
  'device',
  'functions',
  'nativeFunctions',
  'checkPrecision',
];

/**
 * Makes kernels, and owns the context that they share. Its type parameters tell which results are promises. No member
 * has them, so that any instance may stand for any other.
 */
export class GPU<Asked extends Mode = Mode, Shared = unknown> {
  static get isGPUSupported(): boolean {
    return GL_BACKENDS.some((backend) => backend.isSupported);
  }
  static get isWebGLSupported(): boolean {
    return WebGLKernel.isSupported;
  }
  static get isWebGL2Supported(): boolean {
    return WebGL2Kernel.isSupported;
  }
  static get isHeadlessGLSupported(): boolean {
    return HeadlessGLKernel.isSupported;
  }
  static get isSinglePrecisionSupported(): boolean {
    return (GL_BACKENDS.find((backend) => backend.isSupported) ?? CPUKernel).features.isFloatRead;
  }
  static get isGPUHTMLImageArraySupported(): boolean {
    return WebGL2Kernel.isSupported || WebGLKernel.isSupported;
  }
  static get isCanvasSupported(): boolean {
    return typeof HTMLCanvasElement !== 'undefined';
  }
  static get isOffscreenCanvasSupported(): boolean {
    return typeof OffscreenCanvas !== 'undefined';
  }
  static readonly isKernelMapSupported: boolean = true;
  static readonly isWebAssemblySupported: boolean = true;
  /** Whether the API is there. It may still have no GPU to offer. */
  static get isWebGPUSupported(): boolean {
    return WebGPUKernel.isSupported;
  }

  /** Whether WebGPU gives a device. */
  static isWebGPUAvailable(): Promise<boolean> {
    return isWebGpuAvailable();
  }
  static enableValidation(): void {
    // Validation is always on.
  }
  static disableValidation(): void {
    // Its cost is too small to be worth a wrong value.
  }

  /** The mode that was asked for. Without one, 'gpu' where WebGL works and 'cpu' elsewhere. */
  mode: string;
  /** The class of the backend. */
  Kernel: KernelClass;
  /** The `kernel.kernel` of each kernel that has been neither destroyed nor collected. */
  readonly kernels: Kernel[] = [];
  readonly pipelines: Pipeline[] = [];
  functions: HelperFunction[];
  nativeFunctions: NativeFunction[];
  injectedNative: string | null = null;

  /** @internal */
  readonly devices: Devices;

  /** @internal */
  readonly checkPrecision: boolean;
  readonly #surface: Surface;
  readonly #mapper = new Mapper(this);
  #fallbackReason: string | null = null;

  // Once unlisted, a kernel whose callable was dropped can be collected too, and its memory with it.
  readonly #callables = new FinalizationRegistry<Kernel>((kernel) => this.forget(kernel));

  constructor(settings?: (GPUSettings & { mode?: Asked | null; device?: Shared }) | null) {
    const given = toRecord(settings, 'The settings of a GPU');
    const { canvas, device, functions, nativeFunctions } = given;
    const mode = given.mode || (device ? 'webgpu' : undefined);
    if (device && mode !== 'webgpu' && mode !== 'auto')
      refuse('With a device, mode', "'webgpu' or 'auto'", mode);
    const context = device ? webGpuSourceOf({ device }).context : given.context;
    this.mode = (mode || 'gpu') as Mode;
    const backends = backendsOf(this.mode);
    warnOfUnknownNames(given, INSTANCE_SETTINGS);
    this.checkPrecision = toFlag(given.checkPrecision, 'checkPrecision');
    this.devices =
      mode === 'auto'
        ? new AutoDevices(this)
        : new Devices(this, backends.includes(CPUKernel) ? null : this.mode);
    this.#surface = { canvas: toCanvas(canvas, 'canvas'), context: toContext(context, 'context') };
    this.functions = toHelpers(functions);
    this.nativeFunctions = toNatives(nativeFunctions);
    this.Kernel = context
      ? backendOfContext(context, backends[0])
      : this.#choose(backends, (backend) => backend.features);
    if (!mode) this.mode = this.Kernel.mode;
  }

  /** The caller's canvas, or the one that the first kernel brought into being. Null until then. */
  get canvas(): Untyped {
    return this.#surface.canvas ?? this.devices.first?.canvas ?? null;
  }
  set canvas(canvas: unknown) {
    this.#surface.canvas = toCanvas(canvas, 'canvas');
  }

  /** As `canvas`. On the CPU it is a 2D context, and on WebGPU `{ device }`. */
  get context(): Untyped {
    return this.#surface.context ?? this.devices.first?.context ?? null;
  }
  set context(context: unknown) {
    this.#surface.context = toContext(context, 'context');
  }

  /** Makes a kernel of a function, of its source, or of what `toJSON` saved. The first call compiles it. */
  createKernel<
    Fn extends FunctionFor<Settings> | string,
    Asked extends Mode,
    Shared,
    Settings extends InferableSettings = object,
  >(
    this: GPU<Asked, Shared>,
    source: Fn,
    settings?: OnlyKnown<Settings>,
  ): KernelFor<Fn, Settings, Awaiting<Asked, Shared>>;
  createKernel<Args extends unknown[] = Untyped[], Constants = Untyped>(
    source: KernelFunction<Args, Constants> | string | SavedKernel | { settings: object },
    settings?: KernelSettings,
  ): CallableKernel;
  createKernel<Source extends AnyFunction>(source: Source, settings?: KernelSettings): CallableKernel;
  createKernel(source: unknown, settings?: KernelSettings): CallableKernel {
    const saved = isObject(source) ? open(source) : undefined;
    const own = { ...saved?.settings, ...toRecord(settings, 'The settings of a kernel') };
    const kernel = this.makeKernel((saved?.source ?? source) as string, own);
    const callable = makeCallable(kernel);
    this.kernels.push(kernel);
    this.#callables.register(callable, kernel, kernel);
    return callable;
  }

  /** Makes a kernel with one more output for each of `functions`: what that last returned in each cell. */
  createKernelMap<
    Mapped extends Record<string, AnyFunction> | [] | AnyFunction[],
    Fn extends FunctionFor<Settings>,
    Asked extends Mode,
    Shared,
    Settings extends InferableSettings = object,
  >(
    this: GPU<Asked, Shared>,
    functions: Mapped,
    source: Fn,
    settings?: OnlyKnown<Settings>,
  ): KernelFor<Fn, Settings, Awaiting<Asked, Shared>, Mapped>;
  createKernelMap<Args extends unknown[] = Untyped[], Constants = Untyped>(
    functions: Record<string, AnyFunction | string> | (AnyFunction | string)[],
    source: KernelFunction<Args, Constants> | string,
    settings?: KernelSettings,
  ): CallableKernel<MappedResult>;
  createKernelMap<Source extends AnyFunction>(
    functions: Record<string, AnyFunction | string> | (AnyFunction | string)[],
    source: Source,
    settings?: KernelSettings,
  ): CallableKernel<MappedResult>;
  createKernelMap(functions: unknown, source: unknown, settings?: KernelSettings): unknown {
    const own = toRecord(settings, 'The settings of a kernel');
    return this.createKernel(source as string, { ...own, subKernels: mapToSubKernels(functions) });
  }

  /** Takes some kernels and then a function that calls them. Their results stay on the GPU until it returns. */
  combineKernels(...parts: AnyFunction[]): CallableKernel {
    return combine(parts) as CallableKernel;
  }

  /** Records the kernel calls that `orchestrate` makes, once, and runs them on the device on every call. */
  createPipeline(orchestrate: PipelineFunction, settings?: PipelineSettings): CallablePipeline {
    const pipeline = new Pipeline(this, orchestrate, settings);
    this.pipelines.push(pipeline);
    return makeCallablePipeline(pipeline);
  }

  /** A zeroed array on the GPU: `('int', 19, 53)`, `('int[19][53]')`, and either with an order at the end. */
  deviceArray<
    Text extends TypeExpression,
    Sizes extends (number | [] | readonly number[] | Order)[],
    Asked extends Mode,
    Shared,
  >(
    this: GPU<Asked, Shared>,
    type: Text,
    ...shapeAndOrder: Sizes
  ): ArrayOfExpression<Text, AxesOfSizes<Sizes>, Awaiting<Asked, Shared>>;
  deviceArray(type: TypeExpression, ...shapeAndOrder: (number | readonly number[] | Order)[]): DeviceArray;
  deviceArray(type: TypeExpression, ...shapeAndOrder: unknown[]): DeviceArray {
    return createZeroed((cells) => this.#homeOf(cells), type, shapeAndOrder);
  }

  /** A copy on the GPU of nested or typed arrays, an `Input`, a texture or a device array. */
  deviceArrayFrom<
    Data extends ArrayData,
    Asked extends Mode,
    Shared,
    Text extends TypeExpression = CellTypeOfData<Data>,
    Shape extends [] | ArrayLike<number> = AxesOfData<Data>,
  >(
    this: GPU<Asked, Shared>,
    data: Data,
    options?: DeviceArrayOptions & { type?: Text; shape?: Shape },
  ): ArrayOfExpression<Text, Shape, Awaiting<Asked, Shared>>;
  deviceArrayFrom(data: ArrayData, options?: DeviceArrayOptions): DeviceArray;
  deviceArrayFrom(data: ArrayData, options?: DeviceArrayOptions): DeviceArray {
    return createFrom((cells) => this.#homeOf(cells), data, options);
  }

  /**
   * A new device array of what `fn` gives for each cell. Its operands are arrays and numbers, which broadcast as in
   * NumPy, and perhaps last some settings. It is compiled as a kernel is.
   */
  map(
    fn: ((...cells: number[]) => number | boolean) | string,
    ...operands: (DeviceArray | UpToFourDeep<number[] | NumberArray> | number | boolean | MapSettings)[]
  ): DeviceArray {
    return this.#mapper.map(fn, operands);
  }

  /** Makes a function callable from the kernels that are created afterwards. */
  addFunction<Args extends unknown[] = Untyped[], Constants = Untyped>(
    source: ThreadFunction<Args, Constants> | Exclude<FunctionSource, AnyFunction>,
    settings?: FunctionSettings,
  ): this {
    this.functions.push(toHelper(source, settings));
    return this;
  }

  setFunctions(functions: KernelSettings['functions']): this {
    this.functions = toHelpers(functions);
    return this;
  }

  /** Adds a function in GLSL, or on the CPU in JavaScript. It beats an added function of the same name. */
  addNativeFunction(name: string, source: string, settings?: FunctionSettings): this {
    if (this.kernels.length > 0) {
      throw new Error('Cannot call "addNativeFunction" after "createKernels" has been called.');
    }
    this.nativeFunctions.push(toNative(name, source, settings));
    return this;
  }

  setNativeFunctions(functions: NativeFunction[]): this {
    this.nativeFunctions = toNatives(functions);
    return this;
  }

  /** Sets the code that comes before the native functions. */
  injectNative(source: string): this {
    this.injectedNative = toText(source, 'Injected code');
    return this;
  }

  /** Settles once all work so far is done. It rejects with the first failure of a call that nobody awaited. */
  finish(): Promise<void> {
    return this.devices.finish();
  }

  /** Frees everything, in a later task: results and the canvas can still be read right after this call. */
  destroy(): Promise<void> {
    return this.devices.close(() => {
      for (const pipeline of [...this.pipelines]) void pipeline.destroy();
      for (const kernel of [...this.kernels]) kernel.destroy();
      this.#mapper.destroy();
    });
  }

  /** @internal */
  makeKernel(source: string, own: KernelSettings): Kernel {
    const surface = own.canvas || own.context ? own : this.#surface;
    const canvas = toCanvas(surface.canvas, 'canvas');
    // A WebGPU device serves any canvas.
    const shared = this.Kernel === WebGPUKernel ? this.#surface.context : null;
    const context = toContext(surface.context ?? shared, 'context');

    const kernel = new (this.#backendOn({ canvas, context }))(source, {
      ...own,
      gpu: this,
      canvas,
      context,
      functions: [...toHelpers(this.functions), ...toHelpers(own.functions)],
      nativeFunctions: [...toNatives(this.nativeFunctions), ...toNatives(own.nativeFunctions)],
      injectedNative: own.injectedNative ?? this.injectedNative,
      checkPrecision: own.checkPrecision ?? this.checkPrecision,
      asyncMode: this.mode === 'async' || own.asyncMode,
    });
    if (kernel instanceof CPUKernel) kernel.fallbackReason = this.#fallbackReason;
    if (isDouble(kernel.settings)) void kernel.device; // which throws if the mode has no doubles

    return kernel;
  }

  /** @internal */
  mapTruth(test: unknown, array: object): DeviceArray {
    return this.#mapper.map(test, [array, { cellType: 'int' }], true);
  }

  /** @internal The device of the kernels that bring no canvas or context of their own. */
  get home(): Device {
    return this.devices.get(this.#backendOn(this.#surface), this.#surface);
  }

  /** @internal */
  forget(kernel: Kernel): void {
    this.#callables.unregister(kernel);
    kernel.noteUnlisted();
    const index = this.kernels.indexOf(kernel);
    if (index >= 0) this.kernels.splice(index, 1);
  }

  #homeOf(type: CellType): Device {
    return type === 'double'
      ? this.devices.forDoubles(this.#backendOn(this.#surface), this.#surface)
      : this.home;
  }

  /** Opens the device for `surface`. A canvas may already be bound to a lesser context than the best. */
  #backendOn(surface: Surface): KernelClass {
    if (this.devices instanceof AutoDevices) return this.Kernel;
    const attempt = (backend: KernelClass) => this.devices.get(backend, surface);
    if (surface.context) {
      const backend = backendOfContext(surface.context, this.Kernel);
      attempt(backend);
      return backend;
    }
    const allowed = backendsOf(this.mode);
    const position = allowed.indexOf(this.Kernel);
    const backend = this.#choose(position < 0 ? [this.Kernel] : allowed.slice(position), attempt);
    if (surface.canvas === this.#surface.canvas) this.Kernel = backend;
    return backend;
  }

  #choose(backends: KernelClass[], attempt: (backend: KernelClass) => unknown): KernelClass {
    const { backend, reason } = firstThatWorks(this.mode, backends, attempt);
    this.#fallbackReason = reason ?? this.#fallbackReason;
    return backend;
  }
}
