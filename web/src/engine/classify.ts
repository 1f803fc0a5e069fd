// Sorts what a user passed into the few kinds that the runtime knows.

import { EngineBuffer } from './buffer';
import { Element } from './formats';
import { asHostArray, HostArray, Unusable } from './host-array';
import { BufferView, toOperand } from './operand';
import { Kind, writeHostArray, writeValue, writeView } from './records';

export type Operand = number | boolean | HostArray | Unusable | EngineBuffer | BufferView;

export function classify(given: unknown): Operand {
  if (typeof given === 'number' || typeof given === 'boolean') return given;
  if (Array.isArray(given) || ArrayBuffer.isView(given)) return asHostArray(given);
  const standIn = given as { [toOperand]?: () => unknown } | null | undefined;
  if (standIn?.[toOperand]) return classify(standIn[toOperand]());
  if (given instanceof EngineBuffer)
    return given.released ? new Unusable('a texture that was deleted') : given;
  if (given instanceof BufferView)
    return given.buffer.released ? new Unusable('an array that was deleted') : given;
  return asHostArray(given);
}

/** A declaration is only a hint: it counts if the last axis could be a vector. */
function hasVectorCells({ element, shape }: HostArray, isDeclared: boolean): boolean {
  const components = shape[shape.length - 1];
  return element === Element.Pixel || (isDeclared && components >= 2 && components <= 4);
}

export function writeOperand(index: number, operand: Operand, isDeclaredVector: boolean): void {
  if (typeof operand === 'number') writeValue(index, Kind.Number, operand);
  else if (typeof operand === 'boolean') writeValue(index, Kind.Boolean, Number(operand));
  else if (operand instanceof HostArray)
    writeHostArray(index, operand, hasVectorCells(operand, isDeclaredVector));
  else if (operand instanceof EngineBuffer) writeValue(index, Kind.Buffer, operand.id);
  else if (operand instanceof BufferView) writeView(index, (operand.buffer as EngineBuffer).id, operand);
  else writeValue(index, Kind.Unusable, 0);
}
