// What a declared type does to a value: it makes the last axis of a host array a vector.

import { HostArray, inGroupsOf } from '../data/host-array';
import { classify } from '../engine';
import { componentsOf, isVectorType } from './type-names';

/** How many numbers at a time a flat array of this type is read, if it is a list of vectors. */
export const groupSizeOf = (type: string | null | undefined): number | undefined =>
  type?.startsWith('Array1D') ? componentsOf(type) : undefined;

/** `value` as `type` says that it is. */
export function asDeclared(value: unknown, type: string | null | undefined): unknown {
  if (!isVectorType(type ?? null)) return value;
  const operand = classify(value);
  if (!(operand instanceof HostArray) || operand.ragged) return operand;
  const groupSize = groupSizeOf(type);
  return (groupSize ? inGroupsOf(groupSize, operand) : operand).declaredAsVectors();
}
