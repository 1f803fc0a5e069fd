// What the engine offers to the public classes. Nothing here knows GPU.js's names.

import type { Backend, Canvas, Context2D, GlContext, WebGpuContext } from '../data/canvas';
import type { AwaitedCalls } from './awaited-calls';
import type { CellType } from '../data/elements';
import type { Layout } from '../data/layout';

export interface DeviceOptions {
  backend: Backend;
  /** Without a context, one is asked of this canvas, or of a new one. */
  canvas?: Canvas | null | undefined;
  /** A caller's context (headless-gl's too). Every call leaves its state as it was found. */
  context?: GlContext | Context2D | WebGpuContext | null | undefined;
  /** The context was made for this device alone, which may keep state in it and ends it on `destroy`. */
  ownsContext?: boolean | undefined;
  /** Those of its instance. */
  calls?: AwaitedCalls | undefined;
}

export interface Features {
  renderer: string;
  /** Whether the CPU does the work, whatever the backend. */
  isSoftware: boolean;
  /** Whether floats can be drawn to a texture. If not, they travel as bytes, as under 'unsigned'. */
  floatTextures: boolean;
  /** The limits are 0 but on WebGL. */
  maxTextureSize: number;
  maxTextures: number;
  maxDrawBuffers: number;
}

export interface Helper {
  /** May be left out if the source names the function. */
  name?: string | undefined;
  source: string;
}

/** The text of a kernel and of all that it may call. */
export interface Program {
  source: string;
  helpers?: Helper[] | undefined;
  /** A kernel map's functions. Each is one more output, after the kernel's own and in this order. */
  mapped?: (Helper & { key: string })[] | undefined;
  /** GLSL or JavaScript. */
  natives?: Helper[] | undefined;
  injected?: string | undefined;
}

export type Precision = 'single' | 'unsigned';

export type { CellType };
export type Combine = 'replace' | 'add' | 'min' | 'max';

export type Fold = 'sum' | 'min' | 'max' | 'argmin' | 'argmax' | 'last';

export interface KernelOptions {
  precision?: Precision | 'double' | undefined;
  graphical?: boolean | undefined;
  /** Sizes may always change. These two only spare the recompile that the first change costs. */
  dynamicArguments?: boolean | undefined;
  dynamicOutput?: boolean | undefined;
  /** 0, the default, lets loops run to their end. */
  loopMaxIterations?: number | undefined;
  checkBounds?: boolean | undefined;
  checkPrecision?: boolean | undefined;
  verify?: boolean | undefined;
  /** False compiles the reference form: a cell at a time, nothing unrolled. */
  widen?: boolean | undefined;
  /** What a cell is converted to, as by a store into a typed array. */
  cellType?: CellType | undefined;
  /** For a kernel that is run only by `runInto` and `runMap`: rows without padding, which can be placed with no copy. */
  prefersDense?: boolean | undefined;
  /** For a kernel that is run only by `runTotal`. */
  fold?: Fold | undefined;
}

/** `[x]`, `[x, y]` or `[x, y, z]`. The engine checks it. */
export type Size = readonly number[];

/** A kernel's constants, in order. Another `names` costs a call into the module, so keep it. */
export interface Constants {
  readonly names: readonly string[];
  readonly operands: readonly unknown[];
}

/**
 * An argument or a constant is a number, a boolean, a plain or typed array (nested up to four deep), an image or
 * an array of images, or an object with a `toOperand` method. The engine checks them, and their count.
 */
export interface Call {
  readonly args: ArrayLike<unknown>;
  readonly constants: Constants;
  readonly size: Size;
  /** Its values come to the host as one list. */
  readonly isFlat?: boolean;
}

export interface Explanation {
  backend: Backend;
  ir: string;
  /** GLSL or WGSL, or on the CPU the size of the WebAssembly module and its operations. */
  code: string;
  tile: { width: number; rows: number };
  /** Which optimisations fired, and why nothing wider was chosen. */
  notes: string[];
}

/** A word of a routine's parameters: fixed, the scalar `args[input]`, or a random whole number below 2^24. */
export type ParamDescription = { value: number } | { input: number } | { random: true };

/** A shader or WebAssembly module, to be driven as `compile::Routine` in native/compile/compile.h says. */
export interface RoutineDescription<Code = string | Uint8Array> {
  code: Code;
  /** Indices in `outputs`. On WebGL there is exactly one, so no draw buffers are needed. */
  outputs: number[];
  floats: ParamDescription[];
  ints: ParamDescription[];
  /** Indices in `inputs`, of those that it reads from buffers. */
  inputs: number[];
  /** WebGPU: the columns and rows of tiles in a workgroup. */
  workgroup: [number, number];
  /** CPU: call `run(0, tiles[0], 0, tiles[1])`, with `floats` and then `ints` as words from address 0. */
  tiles: [number, number];
}

export interface ArrayDescription {
  layout: Layout;
  /** In bytes, for the CPU. */
  address: number;
}

/** Its `layout` and `address` mean something only if it is a used array. */
export interface InputDescription extends ArrayDescription {
  name: string;
  /** Whether the code depends on it, if only on its shape. */
  isUsedArray: boolean;
  /** Whether its elements are read: on WebGL always as a texture, through the sampler `a<index>`. */
  isRead: boolean;
  /** Whether the code is right only for this very kind of array. */
  keepsElement: boolean;
}

/** A kernel at width 1, with every size fixed and any number allowed for a scalar argument. */
export interface KernelDescription {
  backend: Backend;
  /** The arguments, then the constants. */
  inputs: InputDescription[];
  outputs: ArrayDescription[];
  routines: RoutineDescription[];
  /** WebGL: the vertex shader of every routine, as native/glsl/print.h describes it. */
  vertexCode: string;
  /** CPU: the size of the memory to import as `env.memory`, in pages of 64 KiB. */
  memoryPages: number;
}

/** A kernel as `toJSON` keeps it: source and settings, never compiled code. */
export interface SavedKernel {
  format: 'lockstep-kernel';
  version: number;
  program: Program;
  /** Any JSON. The engine checks only the names that it shares with `KernelOptions`. */
  settings: Record<string, unknown>;
}

/** What the engine throws: an `Error` or a `RangeError`, with a place if the cause is in the source. */
export interface KernelError extends Error {
  functionName?: string;
  line?: number;
  column?: number;
  hint?: string;
}
