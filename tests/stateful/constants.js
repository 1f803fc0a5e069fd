// A kernel's constants. The first call after they are set copies the caller's arrays; textures and device arrays
// are read afresh. `kernel.copying` is 'due' until that call and 'done' after it. It is 'unsure' after something
// else that might copy them, such as a call that failed, and while it is the caller leaves the arrays alone.
import { mapValues } from './model.js';
import { describeOperand, drawOperand, frozen, resolve } from './operands.js';
import { skipUnless } from './world.js';

function drawConstant(world, random, kind) {
  const results = world.names('texture', ({ shape }) => kind === 'list' && shape.length === 1);
  if (!world.allows('results-as-constants')) {
    const operand = drawOperand(world, random, kind, 0.75);
    return results.includes(operand.name) ? drawOperand(world, random, kind, 0) : operand;
  }
  return results.length > 0 && random.chance(0.4)
    ? { name: random.pick(results) }
    : drawOperand(world, random, kind, 0.75);
}

export const drawConstants = (world, random, { constants = {} }) =>
  mapValues(constants, (kind) => drawConstant(world, random, kind));

/** The fields of a kernel that has just been given these constants. `givenConstants` is the caller's object. */
export function resolveConstants(world, definition, operands) {
  const constants = mapValues(definition.constants ?? {}, (kind, name) => {
    skipUnless(operands[name]);
    return resolve(world, operands[name], kind);
  });
  skipUnless(Object.values(constants).every(({ fault }) => !fault));
  return {
    constants,
    givenConstants: mapValues(constants, ({ real }) => real),
    unnamedConstants: Object.values(constants)
      .filter(({ isNew }) => isNew)
      .map(({ real }) => real),
    copying: 'due',
  };
}

export const copiedConstants = ({ constants }) =>
  mapValues(constants, (thing) => (thing.array ? frozen(thing) : thing));

export function noteUse(kernel) {
  if (kernel.copying === 'due') kernel.copying = 'unsure';
}

export function noteCall(kernel, expectation) {
  if (expectation.error) noteUse(kernel);
  else Object.assign(kernel, { constants: copiedConstants(kernel), copying: 'done' });
}

export const describeConstants = (operands) =>
  `{ ${Object.entries(operands)
    .map(([name, operand]) => `${name}: ${describeOperand(operand)}`)
    .join(', ')} }`;
