// What can be done with a kernel's source, without a device.

import { enter } from './native';
import type { Program, SavedKernel } from './types';

/** The parameters of a kernel or helper. Throws if it does not parse. */
export function parameterNames(source: string): string[] {
  return enter((module) => module.parameterNames(source));
}

/** The declarations of native/lower/glsl_functions.h. */
export const glslFunctions = (): string => enter((module) => module.glslFunctions());

export function saveKernel(program: Program, settings: Record<string, unknown>): SavedKernel {
  const json = JSON.stringify({ program, settings });
  return JSON.parse(enter((module) => module.saveKernel(json))) as SavedKernel;
}

/** Checks a saved kernel of any version so far, as an object or as text, and gives it in the current one. */
export function openKernel(saved: unknown): SavedKernel {
  const json = typeof saved === 'string' ? saved : JSON.stringify(saved ?? null);
  return JSON.parse(enter((module) => module.openKernel(json))) as SavedKernel;
}
