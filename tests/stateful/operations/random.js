// `randomSeed`. No model knows the numbers, so they are those of a fresh kernel after as many calls.
import { judge, outcomeOf } from '../judge.js';
import { receive, receiveLater } from '../promises.js';
import { SETTINGS, setterOf } from './kernels.js';

const SOURCE = 'function (a) { return Math.floor(Math.random() * 1024) + a.length; }';
const NEUTRAL_SETTINGS = ['checkBounds', 'dynamicArguments', 'widen', 'verify'];

function seed(world, randomSeed) {
  const settings = { output: [5], randomSeed };
  const real = world.dice?.real.setRandomSeed(randomSeed) ?? world.gpu.createKernel(SOURCE, settings);
  world.dice?.fresh.destroy();
  world.dice = { real, fresh: world.reference.createKernel(SOURCE, settings) };
}

function dice(world) {
  if (!world.dice) seed(world, 1);
  return world.dice;
}

export default {
  seed: {
    weight: 0.5,
    draw: (world, random) => ({ randomSeed: random.between(1, 3) }),
    describe: ({ randomSeed }) => `dice.setRandomSeed(${randomSeed})`,
    run: (world, { randomSeed }) => seed(world, randomSeed),
  },

  roll: {
    weight: 10,
    draw: (world, random) => ({ length: random.between(1, 2), byExec: random.chance(0.3) }),
    describe: ({ length, byExec }) =>
      `dice${byExec ? '.exec' : ''}(a list of ${length}), where dice is ${SOURCE}`,
    run(world, { length, byExec }) {
      const { real, fresh } = dice(world);
      // The fresh kernel always gets one size, so it has one form.
      const value = Array.from(fresh([0]), (number) => number - 1 + length);
      const list = new Array(length).fill(0);
      if (byExec) receiveLater(world, 'seeded random numbers', real.exec(list), { value });
      else
        receive(
          world,
          'seeded random numbers',
          outcomeOf(() => real(list)),
          { value },
        );
    },
  },

  'failed-roll': {
    weight: 0.5,
    draw: () => ({}),
    describe: () => 'dice(), which is refused',
    run: (world) => judge('a call with no arguments', outcomeOf(dice(world).real), { error: /not enough/ }),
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
      if (isChange) world.dice.fresh.setRandomSeed(real.randomSeed);
    },
  },
};
