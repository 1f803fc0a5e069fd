// From a kernel's source and settings to what the engine compiles, and from its outputs to a result.

import { grouped } from '../compat/flat-vectors';
import { isVectorType } from '../compat/type-names';
import { type KernelOptions, type Program, toOperand } from '../engine';
import { Texture } from '../texture';
import type { Settings } from './settings';

export function programOf(source: string, settings: Settings): Program {
  const text = ({ name, source }: { name?: string; source: string }) => ({ name, source });
  return {
    source,
    helpers: settings.functions.map(text),
    mapped: (settings.subKernels ?? []).map((mapped) => ({ key: String(mapped.property), ...text(mapped) })),
    natives: settings.nativeFunctions.map(text),
    injected: settings.injectedNative ?? '',
  };
}

/** A constant that is a texture is looked up on each call: it may be overwritten, or swapped for another. */
export function operandsOf(
  constants: Settings['constants'],
  types: Settings['constantTypes'],
): Record<string, unknown> {
  const given = constants ?? {};
  const operandOf = (name: string) =>
    given[name] instanceof Texture ? { [toOperand]: () => given[name] } : grouped(given[name], types?.[name]);
  return Object.fromEntries(Object.keys(given).map((name) => [name, operandOf(name)]));
}

export function optionsOf(settings: Settings): KernelOptions {
  const declared = [
    ...(settings.argumentTypes ?? []).entries(),
    ...Object.entries(settings.constantTypes ?? {}),
  ];
  return {
    constants: operandsOf(settings.constants, settings.constantTypes),
    vectors: declared.filter(([, type]) => isVectorType(type)).map(([place]) => place),
    precision: settings.precision ?? undefined,
    graphical: settings.graphical,
    dynamicArguments: settings.dynamicArguments,
    dynamicOutput: settings.dynamicOutput,
    loopMaxIterations: settings.loopMaxIterations,
    checkBounds: settings.checkBounds,
    verify: settings.verify,
    widen: settings.widen,
  };
}

/** The one output, or for a kernel map an object of them all. */
export function resultOf(outputs: unknown[], subKernels: Settings['subKernels']): unknown {
  if (!subKernels) return outputs[0];
  return Object.fromEntries(outputs.map((output, i) => [i ? subKernels[i - 1].property : 'result', output]));
}
