// What `kernel.toString()` writes out for its driver. The files of this folder are built into text, which every
// exported kernel carries: see web/scripts/embedded-scripts.js.

import type { ArrayDescription, InputDescription, RoutineDescription } from '../../engine/types';

/** The fields by which a live texture says that it is laid out as an array is. */
export interface TextureFields {
  type?: string;
  output?: number[];
}

export interface ExportedInput extends InputDescription, TextureFields {
  /** Among the arguments and then the constants. */
  index: number;
  isConstant: boolean;
  /** A constant that keeps its value. */
  fixed?: unknown;
  /** If it is declared as a list of vectors, their length. */
  groupSize?: number | undefined;
}

export interface Exported {
  backend: string;
  /** For each argument, its `typeof` if it was a number, a boolean or undefined. */
  scalars: (string | null)[];
  /** The arrays that the code depends on. */
  inputs: ExportedInput[];
  outputs: (ArrayDescription & TextureFields)[];
  /** The keys of a kernel map's result. */
  keys: string[] | null;
  graphical: boolean;
  pipeline: boolean;
  immutable: boolean;
  isDouble: boolean;
  memoryPages: number;
  vertexCode: string;
  /** A WebAssembly module is in base 64. */
  routines: RoutineDescription<string>[];
}

export interface Surroundings<Context> {
  context?: Context;
  device?: GPUDevice;
  canvas?: HTMLCanvasElement;
  constants?: Record<string, unknown>;
}
