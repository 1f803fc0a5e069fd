// No model knows the numbers of a `randomSeed`, so they are taken once from kernels that do nothing else.
import { times } from '../cases/support/array-model.js';

export const DICE_SOURCE = 'function (a) { return Math.floor(Math.random() * 1024) + a.length; }';
export const DICE_SEEDS = 3;

export const diceSettings = (randomSeed) => ({ output: [5], randomSeed });

/** Resolves to the numbers of the first `count` calls with each seed from 1, as if the list were empty. */
export function learnRolls(gpu, count) {
  return Promise.all(
    times(DICE_SEEDS, async (i) => {
      // It always gets one size, so it has one form.
      const kernel = gpu.createKernel(DICE_SOURCE, diceSettings(i + 1));
      const rolls = await Promise.all(times(count, () => kernel([0])));
      kernel.destroy();
      return rolls.map((roll) => Array.from(roll, (number) => number - 1));
    }),
  );
}
