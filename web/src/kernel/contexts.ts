// Telling contexts apart, and making one in Node.

import { loadPackage } from '../engine';
import { isObject } from '../values/checks';
import { type Backend, backendOf, type GlContext } from '../data/canvas';

/** Undefined for what is no context at all. */
export function backendFor(context: unknown): Backend | 'headlessgl' | undefined {
  if (
    !isObject(context) ||
    !(
      'getExtension' in context ||
      'putImageData' in context ||
      'device' in context ||
      'createShaderModule' in context
    )
  )
    return undefined;
  const backend = backendOf(context);
  const isHeadless =
    backend === 'webgl' && (context as unknown as GlContext).getExtension('STACKGL_destroy_context');
  return isHeadless ? 'headlessgl' : backend;
}

type CreateContext = (width: number, height: number) => GlContext | null;

/** A context from the optional package `gl`. */
export function createHeadlessContext(): GlContext {
  const context = (loadPackage('gl') as CreateContext)(2, 2);
  if (!context) throw new Error('the package gl could not make a context; on Linux it needs a display');
  return context;
}
