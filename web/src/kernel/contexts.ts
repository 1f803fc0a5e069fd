// Telling contexts apart, and making one in Node.

import { isObject } from '../values/checks';
import { type Backend, backendOf, type GlContext } from '../data/canvas';

/** Undefined for what is no context at all. */
export function backendFor(context: unknown): Backend | 'headlessgl' | undefined {
  if (!isObject(context) || !('getExtension' in context || 'putImageData' in context)) return undefined;
  const backend = backendOf(context);
  const isHeadless =
    backend === 'webgl' && (context as unknown as GlContext).getExtension('STACKGL_destroy_context');
  return isHeadless ? 'headlessgl' : backend;
}

type CreateContext = (width: number, height: number) => GlContext | null;

interface NodeProcess {
  getBuiltinModule?(name: 'module'): { createRequire(from: string): (name: 'gl') => CreateContext };
}

/** A context from the optional package `gl`, which is loaded in a way that bundlers do not follow. */
export function createHeadlessContext(): GlContext {
  const modules = (globalThis as { process?: NodeProcess }).process?.getBuiltinModule?.('module');
  if (!modules) throw new Error('the package gl is loaded only by Node 20.16 and later');
  const context = modules.createRequire(import.meta.url)('gl')(2, 2);
  if (!context) throw new Error('the package gl could not make a context; on Linux it needs a display');
  return context;
}
