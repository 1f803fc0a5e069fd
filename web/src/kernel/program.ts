// From a kernel's source and settings to what the engine compiles, and from its outputs to a result.

import type { KernelOptions, Program } from '../engine';
import { cellTypeIn, isDouble, type Settings } from './settings';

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

export function optionsOf(settings: Settings): KernelOptions {
  return {
    precision: isDouble(settings) ? 'double' : (settings.precision ?? undefined),
    cellType: cellTypeIn(settings),
    checkPrecision: settings.checkPrecision,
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
