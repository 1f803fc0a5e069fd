// Which backend a mode or a context asks for.

import { refuse } from './values/checks';
import { StartFailure } from './engine';
import { AutoKernel } from './kernel/auto-kernel';
import { CPUKernel, WebAssemblyKernel } from './kernel/cpu-kernel';
import { DevKernel } from './kernel/dev-kernel';
import { HeadlessGLKernel, WebGL2Kernel, WebGLKernel } from './kernel/gl-kernel';
import type { KernelClass } from './kernel/kernel';
import { WebGPUKernel } from './kernel/webgpu-kernel';
import type { Mode } from './values/types';

/** Best first. */
export const GL_BACKENDS: KernelClass[] = [HeadlessGLKernel, WebGL2Kernel, WebGLKernel];

const ANY_BACKEND = [...GL_BACKENDS, CPUKernel];

/** The backends that each mode may use. One that names a backend runs on it or throws. */
const MODES: Record<Mode, KernelClass[]> = {
  gpu: ANY_BACKEND,
  async: ANY_BACKEND,
  webgl2: [WebGL2Kernel],
  webgl: [WebGLKernel],
  headlessgl: [HeadlessGLKernel],
  cpu: [CPUKernel],
  webasm: [WebAssemblyKernel],
  dev: [DevKernel],
  webgpu: [WebGPUKernel],
  auto: [AutoKernel],
};

export function backendsOf(mode: unknown): KernelClass[] {
  if (typeof mode !== 'string' || !Object.hasOwn(MODES, mode)) {
    refuse('mode', `one of '${Object.keys(MODES).join("', '")}'`, mode);
  }
  return MODES[mode as Mode];
}

/** The backend of a caller's context, whatever the mode. `preferred` settles which kind of CPU kernel. */
export function backendOfContext(context: unknown, preferred: KernelClass | undefined): KernelClass {
  if (preferred === DevKernel || preferred?.isContextMatch(context)) return preferred;
  return (
    [...ANY_BACKEND, WebGPUKernel].find((backend) => backend.isContextMatch(context)) ??
    refuse('context', 'a WebGL or 2D context', context)
  );
}

/** The first of `backends` for which `attempt` does not throw, and why the one before it was no use. */
export function firstThatWorks(
  mode: string,
  backends: KernelClass[],
  attempt: (backend: KernelClass) => unknown,
): { backend: KernelClass; reason: string | null } {
  let reason = null;
  for (const backend of backends) {
    try {
      attempt(backend);
      return { backend, reason };
    } catch (error) {
      // It is no fault of the mode's, and no other would do better.
      if (error instanceof StartFailure && backend === backends[backends.length - 1]) throw error;
      [reason] = (error as Error).message.split('\n');
    }
  }
  throw new Error(`The mode "${mode}" is not supported here: ${reason}`);
}
