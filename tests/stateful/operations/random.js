// `randomSeed`. The numbers are those of a fresh kernel after as many calls.
import { DICE_SEEDS, DICE_SOURCE, diceSettings } from '../dice.js';
import { ask, LATER, receive } from '../promises.js';
import { SETTINGS, setterOf } from './kernels.js';

const NEUTRAL_SETTINGS = ['checkBounds', 'dynamicArguments', 'widen', 'verify'];

function seed(world, randomSeed) {
  const real =
    world.dice?.real.setRandomSeed(randomSeed) ??
    world.gpu.createKernel(DICE_SOURCE, diceSettings(randomSeed));
  world.dice = { real, rolls: world.rolls[randomSeed - 1], turn: 0 };
}

function dice(world) {
  if (!world.dice) seed(world, 1);
  return world.dice;
}

export default {
  seed: {
    weight: 0.5,
    draw: (world, random) => ({ randomSeed: random.between(1, DICE_SEEDS) }),
    describe: ({ randomSeed }) => `dice.setRandomSeed(${randomSeed})`,
    run: (world, { randomSeed }) => seed(world, randomSeed),
  },

  roll: {
    weight: 10,
    draw: (world, random) => ({ length: random.between(1, 2), byExec: random.chance(0.3) }),
    describe: ({ length, byExec }) =>
      `dice${byExec ? '.exec' : ''}(a list of ${length}), where dice is ${DICE_SOURCE}`,
    mayFly: (world, { byExec }) => !byExec,
    run(world, { length, byExec, inFlight }) {
      const { real, rolls } = dice(world);
      const value = rolls[world.dice.turn++].map((number) => number + length);
      const roll = () => (byExec ? real.exec : real)(new Array(length).fill(0));
      return receive(world, 'seeded random numbers', roll, { value }, byExec ? LATER : { inFlight });
    },
  },

  'failed-roll': {
    weight: 0.5,
    draw: () => ({}),
    describe: () => 'dice(), which is refused',
    mayFly: () => true,
    run: (world, { inFlight }) =>
      ask(world, 'a call with no arguments', dice(world).real, { error: /not enough/ }, { inFlight }),
  },

  'configure-dice': {
    weight: 3,
    draw(world, random) {
      const setting = random.pick(NEUTRAL_SETTINGS);
      return { setting, value: random.pick(SETTINGS[setting]) };
    },
    describe: ({ setting, value }) => `dice.${setterOf(setting)}(${value})`,
    run(world, { setting, value }) {
      const { real } = dice(world);
      const isChange = real[setting] !== value;
      real[setterOf(setting)](value);
      // A setting that the kernel is compiled again for also starts its numbers again.
      if (isChange) world.dice.turn = 0;
    },
  },
};
