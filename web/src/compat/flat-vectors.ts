// In GPU.js a flat array that is declared 'Array1D(3)' is read three numbers at a time.

import { isList } from '../checks';
import { type CompiledKernel, FlatArray } from '../engine';
import { Input } from '../input';
import { componentsOf } from './type-names';

const isListOfVectors = (type: string | null | undefined): type is string =>
  typeof type === 'string' && type.startsWith('Array1D');

/** `value` as the list of vectors that `type` says it is. Anything else is returned as it is. */
export function grouped(value: unknown, type: string | null | undefined): unknown {
  if (!isListOfVectors(type)) return value;
  const flat = value instanceof Input && value.size.length === 1 ? value.value : value;
  if (!isList(flat) || typeof flat[0] !== 'number') return value;
  const components = componentsOf(type);
  if (flat.length % components !== 0) {
    throw new Error(
      `A flat array declared '${type}' must have a multiple of ${components} numbers, not ${flat.length}`,
    );
  }
  return new FlatArray(flat as ArrayLike<number>, [flat.length / components, components]);
}

/** Has `kernel` group its arguments. One that declares no list of vectors pays nothing. */
export function groupingArguments(kernel: CompiledKernel, types: (string | null)[] | null): CompiledKernel {
  if (!types?.some(isListOfVectors)) return kernel;
  const group = (args: ArrayLike<unknown>) => Array.from(args, (value, i) => grouped(value, types[i]));
  return {
    parameterNames: kernel.parameterNames,
    run: (args, size) => kernel.run(group(args), size),
    runOverwriting: (args, size) => kernel.runOverwriting(group(args), size),
    runAsync: async (args, size) => kernel.runAsync(group(args), size),
    runResident: (args, size) => kernel.runResident(group(args), size),
    build: (args, size) => kernel.build(group(args), size),
    explain: (args, size) => kernel.explain(group(args), size),
    describe: (args, size) => kernel.describe(group(args), size),
    setConstants: (constants) => kernel.setConstants(constants),
    seedRandom: (seed) => kernel.seedRandom(seed),
    destroy: () => kernel.destroy(),
  };
}
