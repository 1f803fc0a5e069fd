// Making kernels, and changing their settings and constants.
import { describeConstants, drawConstants, resolveConstants } from '../constants.js';
import { judge, outcomeOf } from '../judge.js';
import { KERNELS } from '../kernels.js';
import { noteDeleted } from '../textures.js';
import { skipUnless } from '../world.js';

const FLAG = [true, false];

/** The values that each setting takes. The first is not its default. */
export const SETTINGS = {
  pipeline: FLAG,
  immutable: FLAG,
  asyncMode: FLAG,
  checkBounds: FLAG,
  verify: FLAG,
  dynamicArguments: FLAG,
  dynamicOutput: FLAG,
  optimizeFloatMemory: FLAG,
  widen: [false, true],
  precision: ['unsigned', 'single'],
  loopMaxIterations: [2, 3, 40],
};

/** Other kernels loop too, but their models have no limit. */
const settingsFor = (world, definition) =>
  Object.keys(SETTINGS).filter(
    (name) => world.allows(name) && (name !== 'loopMaxIterations' || definition.prefers?.[name]),
  );

export const setterOf = (name) => `set${name[0].toUpperCase()}${name.slice(1)}`;

function drawOutput(random, { outputRank }) {
  const rank = outputRank ?? random.pick([1, 1, 1, 1, 1, 2, 2, 3]);
  return [random.pick([1, 2, 3, 4, 4, 5, 8, 9]), random.between(1, 4), 2].slice(0, rank);
}

export const isLive = ({ isDestroyed }) => !isDestroyed;

export function liveKernel(world, name) {
  const kernel = world.get(name);
  skipUnless(isLive(kernel));
  return kernel;
}

export default {
  create: {
    weight: 1,
    draw(world, random, wish = {}) {
      const allowed = (wish.among ?? Object.keys(KERNELS)).filter(world.allows);
      skipUnless(allowed.length > 0);
      const which = random.weighted(allowed.map((name) => [KERNELS[name].weight ?? 1, name]));
      const definition = KERNELS[which];
      const settings = { output: drawOutput(random, definition) };
      for (const name of settingsFor(world, definition)) {
        const preferred = definition.prefers?.[name];
        if (random.chance(preferred ? 0.7 : name === 'pipeline' ? 0.35 : 0.12))
          settings[name] = preferred ?? SETTINGS[name][0];
      }
      const constants = drawConstants(world, random, definition);
      return {
        as: world.newName(random, 'kernel'),
        which,
        settings: { ...settings, ...wish.settings },
        constants,
      };
    },
    describe: ({ as, which, settings, constants }) =>
      `${as} = the kernel '${which}', ${KERNELS[which].source}\n  with ${JSON.stringify(settings)}` +
      (KERNELS[which].constants ? ` and the constants ${describeConstants(constants)}` : ''),
    run(world, { as, which, settings, constants }) {
      const definition = KERNELS[which];
      const kernel = { definition, settings, ...resolveConstants(world, definition, constants) };
      const given = { ...structuredClone(settings), constants: kernel.givenConstants };
      world.set(as, { ...kernel, real: world.gpu.createKernel(definition.source, given) });
    },
  },

  configure: {
    weight: 4,
    draw(world, random) {
      const kernel = world.pick(random, 'kernel', isLive);
      const setting = random.pick(settingsFor(world, world.get(kernel).definition));
      skipUnless(setting);
      return { kernel, setting, value: random.pick(SETTINGS[setting]) };
    },
    describe: ({ kernel, setting, value }) => `${kernel}.${setterOf(setting)}(${value})`,
    run(world, { kernel: name, setting, value }) {
      const kernel = liveKernel(world, name);
      skipUnless(settingsFor(world, kernel.definition).includes(setting));
      kernel.real[setterOf(setting)](value);
      kernel.settings = { ...kernel.settings, [setting]: value };
    },
  },

  misconfigure: {
    weight: 0.5,
    draw: (world, random) => ({ kernel: world.pick(random, 'kernel', isLive) }),
    describe: ({ kernel }) => `${kernel}.setLoopMaxIterations(-1), which is refused`,
    run(world, { kernel }) {
      const { real } = liveKernel(world, kernel);
      judge(
        'a wrong setting',
        outcomeOf(() => void real.setLoopMaxIterations(-1)),
        { error: /loopMaxIterations/ },
      );
    },
  },

  resize: {
    weight: 2,
    draw(world, random) {
      const kernel = world.pick(random, 'kernel', isLive);
      return { kernel, output: drawOutput(random, world.get(kernel).definition) };
    },
    describe: ({ kernel, output }) => `${kernel}.setOutput([${output}]), on a GPU with dynamicOutput`,
    run(world, { kernel: name, output }) {
      const kernel = liveKernel(world, name);
      skipUnless(output.length === (kernel.definition.outputRank ?? output.length));
      if (world.isGPU) kernel.real.setDynamicOutput(true);
      kernel.real.setOutput([...output]);
      kernel.settings = { ...kernel.settings, output, ...(world.isGPU && { dynamicOutput: true }) };
    },
  },

  'set-constants': {
    weight: 5,
    draw(world, random) {
      const kernel = world.pick(random, 'kernel', ({ definition }) => definition.constants);
      return { kernel, constants: drawConstants(world, random, world.get(kernel).definition) };
    },
    describe: ({ kernel, constants }) => `${kernel}.setConstants(${describeConstants(constants)})`,
    run(world, { kernel: name, constants }) {
      const kernel = liveKernel(world, name);
      Object.assign(kernel, resolveConstants(world, kernel.definition, constants));
      kernel.real.setConstants(kernel.givenConstants);
    },
  },

  destroy: {
    weight: 0.3,
    draw: (world, random) => ({ kernel: world.pick(random, 'kernel', isLive) }),
    describe: ({ kernel }) => `${kernel}.destroy()`,
    run(world, { kernel: name }) {
      const kernel = liveKernel(world, name);
      kernel.real.destroy();
      kernel.isDestroyed = true;
      if (kernel.lastResult) noteDeleted(world, kernel.lastResult);
    },
  },
};
