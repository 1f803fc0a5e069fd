import { isObject, refuse } from '../checks';
import { Texture } from '../texture';
import type { AnyFunction } from '../types';
import { intercepting, isIntercepting } from './callable';
import { GLKernel } from './gl-kernel';
import { Kernel } from './kernel';

/** Applies `change` to a texture, or to each texture in a kernel map's result or in a list. */
function mapTextures(value: unknown, change: (texture: Texture) => unknown): unknown {
  if (value instanceof Texture) return change(value);
  if (!isObject(value) || ArrayBuffer.isView(value)) return value;
  if (!Object.values(value).some((item) => item instanceof Texture)) return value;
  if (Array.isArray(value)) return value.map((item) => mapTextures(item, change));
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, mapTextures(item, change)]));
}

/** `parts` is some kernels and then a function that calls them. Only what that returns is read back. */
export function combine(parts: unknown[]): AnyFunction {
  const body = parts[parts.length - 1];
  if (typeof body !== 'function') refuse('The last argument of combineKernels', 'a function', body);
  const kernels = parts.slice(0, -1).map((part, i) => {
    const kernel = (part as { kernel?: unknown } | null)?.kernel;
    return kernel instanceof Kernel
      ? kernel
      : refuse(`Argument ${i + 1} of combineKernels`, 'a kernel', part);
  });
  if (kernels.some((kernel) => kernel.asyncMode)) {
    throw new Error(
      "combineKernels cannot take kernels in mode 'async' or with asyncMode: use createPipeline",
    );
  }
  if (!kernels.some((kernel) => kernel instanceof GLKernel)) return body as AnyFunction;
  for (const kernel of kernels) kernel.pipeline ||= !kernel.graphical;

  return function (this: unknown, ...args: unknown[]) {
    const run = () => (body as AnyFunction).apply(this, args);
    if (isIntercepting()) return mapTextures(run(), (texture) => texture.toArray());

    // A kernel overwrites its last result, which `add(add(a, b), add(c, d))` still needs.
    const snapshots: Texture[] = [];
    const snapshot = (texture: Texture) => snapshots[snapshots.push(texture.clone()) - 1];
    const call = (kernel: Kernel, given: unknown[]) => {
      const result = kernel.invoke(given);
      return kernels.includes(kernel) && !kernel.immutable ? mapTextures(result, snapshot) : result;
    };
    try {
      return mapTextures(intercepting(call, run), (texture) => texture.toArray());
    } finally {
      for (const texture of snapshots) texture.delete();
    }
  };
}
