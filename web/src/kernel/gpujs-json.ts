// Opens what GPU.js's own `toJSON` saved. Beside its syntax trees, that holds the source of each function.

import { isList, isObject, toRecord } from '../values/checks';
import { Input } from '../values/input';
import type { KernelSettings } from './settings';

interface FunctionNode {
  name: string;
  source: string;
  isRootKernel?: boolean;
  isSubKernel?: boolean;
  constantTypes?: KernelSettings['constantTypes'];
}

export const isGpuJsJson = (json: object): boolean => !('format' in json) && 'functionNodes' in json;

/** `JSON.stringify` leaves a typed array as an object with the keys 0, 1, 2…, and an `Input` as its fields. */
function revive(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(revive);
  if (!isObject(value) || isList(value)) return value;
  if ('value' in value && 'size' in value)
    return new Input(revive(value.value) as [], revive(value.size) as []);
  return '0' in value ? Object.values(value) : value;
}

export function fromGpuJsJson(json: object): { source: string; settings: KernelSettings } {
  const { settings, functionNodes } = json as Record<string, unknown>;
  const { output, pipeline, constants, argumentsTypes } = toRecord(
    settings,
    'The settings of a saved kernel',
  );
  const nodes = (Array.isArray(functionNodes) ? functionNodes : [])
    .filter(isObject)
    .map((node) => (isObject(node.settings) ? node.settings : node) as unknown as FunctionNode);

  const root = nodes.find((node) => node.isRootKernel);
  if (typeof root?.source !== 'string') {
    throw new Error('This kernel was saved by GPU.js without its source: create it from its function again');
  }
  const mapped = nodes.filter((node) => node.isSubKernel);
  const revived = Object.entries(toRecord(constants, 'constants')).map(([name, value]) => [
    name,
    revive(value),
  ]);
  return {
    source: root.source,
    settings: {
      output: revive(output),
      pipeline,
      argumentTypes: argumentsTypes,
      constants: Object.fromEntries(revived) as object,
      constantTypes: root.constantTypes,
      functions: nodes
        .filter((node) => node !== root && !node.isSubKernel)
        .map(({ name, source }) => ({ name, source })),
      // GPU.js does not save a map's keys.
      subKernels: mapped.length
        ? mapped.map(({ name, source }) => ({ name, source, property: name }))
        : undefined,
    } as KernelSettings,
  };
}
