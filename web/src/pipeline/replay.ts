// Replays a trace. Every value stays on the device from its first use to its last, and no longer.

import { DeviceArray } from '../arrays/device-array';
import { isObject } from '../checks';
import type { Device, DeviceBuffer } from '../engine';
import { Input } from '../input';
import { copyOf } from '../rows';
import { Texture } from '../texture';
import type { Trace } from './trace';

export interface Plan extends Trace {
  /** The arguments and literals that several steps read, which are uploaded once a call, and where to. */
  shared: Map<number, Device>;
  /** For each step, the values that nothing reads after it. */
  lastUses: number[][];
}

export function makePlan(trace: Trace): Plan {
  const { steps, results, argumentCount, literals } = trace;
  const lastStep = new Map<number, number>();
  const shared = new Map<number, Device>();
  const declaredVectors = new Set<number>();

  steps.forEach(({ stage, inputs, output }, step) => {
    inputs.forEach((value, position) => {
      const isFromHost = value < argumentCount || literals.has(value);
      if (isFromHost && lastStep.has(value)) shared.set(value, stage.device);
      if (stage.vectors.includes(position)) declaredVectors.add(value);
      lastStep.set(value, step);
    });
    lastStep.set(output, step);
  });
  // A declared type applies to arrays as the caller gives them, not to what is already on the device.
  for (const value of declaredVectors) shared.delete(value);

  const lastUses = steps.map((): number[] => []);
  for (const [value, step] of lastStep) if (!results.includes(value)) lastUses[step].push(value);
  return { ...trace, shared, lastUses };
}

const isResident = (value: unknown) => value instanceof Texture || value instanceof DeviceArray;

/** Reads `args` and issues every step before it returns. Only the results are waited for. */
export async function replay(plan: Plan, args: unknown[]): Promise<unknown> {
  const fromHost = (value: number) => (value < plan.argumentCount ? args[value] : plan.literals.get(value));
  const resident = new Map<number, DeviceBuffer>();
  try {
    for (const [value, device] of plan.shared) {
      const given = fromHost(value);
      if (isObject(given) && !isResident(given)) resident.set(value, device.upload(given));
    }
    plan.steps.forEach(({ stage, size, inputs, output }, step) => {
      const operands = inputs.map((value) => resident.get(value) ?? fromHost(value));
      resident.set(output, stage.compiled.runResident(operands, size)[0]);
      for (const value of plan.lastUses[step]) {
        resident.get(value)?.release();
        resident.delete(value);
      }
    });

    const read = (value: number): unknown => {
      const given = fromHost(value);
      if (given === undefined) return resident.get(value)?.readAsync();
      if (isResident(given)) return given.toArray();
      return copyOf(given instanceof Input ? given.toArray() : given);
    };
    return plan.assemble(await Promise.all(plan.results.map(read)));
  } finally {
    for (const buffer of resident.values()) buffer.release();
  }
}
