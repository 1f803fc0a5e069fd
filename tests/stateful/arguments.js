// The arguments of a call, as operands.
import { drawAlike, drawFlawed, drawOperand } from './operands.js';

function drawSound(world, random, kernel) {
  const { takes, required } = kernel.definition;
  const { lastDrawn } = kernel;
  const operands = takes.map((kind, i) =>
    lastDrawn && random.chance(kind === 'scalar' || kind === 'optional' ? 0.3 : 0.6)
      ? drawAlike(random, lastDrawn[i])
      : drawOperand(world, random, kind),
  );
  kernel.lastDrawn = operands;
  return operands.slice(0, random.chance(0.3) ? required : undefined);
}

/** Now and then they are wrong: a flawed array, or too few or too many. */
export function drawArguments(world, random, kernel, chanceOfMistake = 0.12) {
  const operands = drawSound(world, random, kernel);
  if (!random.chance(chanceOfMistake)) return operands;
  const at = operands.findIndex(({ array }) => array);
  if (at >= 0 && random.chance(0.75)) return operands.with(at, drawFlawed(world, random, operands[at]));
  // Only one thing is wrong at a time, and a named thing might be deleted.
  if (!world.allows('argument-count') || operands.some(({ name }) => name)) return operands;
  return random.chance(0.5) ? operands.slice(0, -1) : [...operands, { scalar: 1 }];
}
