// The types of what a kernel's function sees, and of its settings.

/** A canvas or a context: the DOM's, a worker's or headless-gl's. Callers know which, and use it uncast. */
// eslint-disable-next-line @typescript-eslint/no-explicit-any
export type Untyped = any;

export type Mode =
  'gpu' | 'webgl2' | 'webgl' | 'headlessgl' | 'cpu' | 'webasm' | 'dev' | 'async' | 'webgpu' | 'auto';

/** What runs a kernel. */
export type BackendName = 'webgl2' | 'webgl' | 'headlessgl' | 'webgpu' | 'cpu' | 'dev';

export type { Precision } from '../engine';
export type Tactic = 'speed' | 'balanced' | 'precision';

export interface XYZ {
  x: number;
  y: number;
  z: number;
}

/** A width, then perhaps a height and a depth. */
export type Dimensions = ArrayLike<number> | { x: number; y?: number; z?: number };

/** `this` in a kernel or a helper. */
export interface KernelThis<Constants = object> {
  thread: XYZ;
  output: XYZ;
  constants: Constants;
  /** The kernel's own result so far, indexed as the result is. */
  cells?: Untyped;
  color(r: number, g?: number, b?: number, a?: number): void;
}

export interface Pixel {
  r: number;
  g: number;
  b: number;
  a: number;
}

export type UpToFourDeep<Row> = Row | Row[] | Row[][] | Row[][][];

export type NumberArray =
  | Float32Array
  | Float64Array
  | Int8Array
  | Int16Array
  | Int32Array
  | Uint8Array
  | Uint8ClampedArray
  | Uint16Array
  | Uint32Array;

/** A value as a kernel sees it. */
export type ThreadKernelVariable =
  boolean | number | UpToFourDeep<number[] | NumberArray> | UpToFourDeep<Pixel>;

export type ThreadFunctionResult = number | boolean | number[] | number[][] | Pixel;

export type ThreadFunction<Args extends unknown[] = ThreadKernelVariable[], Constants = object> = (
  this: KernelThis<Constants>,
  ...args: Args
) => ThreadFunctionResult;

/** Any function that can be compiled, whatever it declares for `this` and its parameters. */
export type AnyFunction = (this: Untyped, ...args: Untyped[]) => unknown;

/** Rows are always `Float32Array`s. Plain ones are in the type so that a result can be cast to `number[][]`. */
export type TextureArrayOutput = UpToFourDeep<Float32Array> | UpToFourDeep<number[]>;

type VectorLength = 2 | 3 | 4;

/** Types are inferred. A declared one matters only where it makes the last axis a vector. */
export type VariableType =
  | 'Number'
  | 'Float'
  | 'Integer'
  | 'LiteralInteger'
  | 'Boolean'
  | 'Array'
  | 'Input'
  | `${'Array' | 'Array1D' | 'Array2D' | 'Array3D' | 'Matrix'}(${VectorLength})`
  | `ArrayTexture(${1 | VectorLength})`
  | 'NumberTexture'
  | 'MemoryOptimizedNumberTexture'
  | 'WebGPUBuffer'
  | 'HTMLCanvas'
  | 'HTMLImage'
  | 'HTMLImageArray'
  | 'HTMLVideo'
  | 'OffscreenCanvas'
  | 'ImageBitmap'
  | 'ImageData';

export type TypesByName = Record<string, VariableType>;
