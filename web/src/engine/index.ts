// The engine: the native compiler and runtime behind a few typed objects. The module loads on first use.

import type { Backend, Device, DeviceOptions, Program, SavedKernel } from './types';

export type * from './types';
export { FlatArray, toOperand } from './operand';

/** Throws an Error that says why, if the backend cannot run here. */
export declare function createDevice(options: DeviceOptions): Device;

/** The backend that a caller's context belongs to: 'cpu' for a 2D one. */
export declare function backendOf(context: object): Backend;

/** The parameters of a kernel or helper. Throws if it does not parse. */
export declare function parameterNames(source: string): string[];

export declare function saveKernel(program: Program, settings: Record<string, unknown>): SavedKernel;

/** Checks a saved kernel of any version so far, as an object or as text, and gives it in the current one. */
export declare function openKernel(saved: unknown): SavedKernel;
