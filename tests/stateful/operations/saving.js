// Kernels that go through JSON or through source text.
import { drawArguments } from '../arguments.js';
import { noteUse } from '../constants.js';
import { refusalIfStale } from '../device-arrays.js';
import { callOf, expectByModel } from '../expect-call.js';
import { callersValue } from '../host-arrays.js';
import { judge, outcomeOf } from '../judge.js';
import { faultAmong, mapValues, predict } from '../model.js';
import { callWith, describeOperands, drawAlike, frozen, resolveArguments } from '../operands.js';
import { andThen, ask } from '../promises.js';
import { skipUnless } from '../world.js';
import { isLive, liveKernel } from './kernels.js';

/** An exported kernel makes no checks for faults at run time. */
const AS_EXPORTED = { checkBounds: false };

/** A page has room for few contexts, so all exports share one of each kind, or one device. */
const contexts = {};
function surfaceFor({ mode, isGPU, exportDevice }) {
  if (!isGPU) return {};
  if (exportDevice) return { device: exportDevice };
  if (!contexts[mode] || contexts[mode].isContextLost())
    contexts[mode] = document.createElement('canvas').getContext(mode);
  return { context: contexts[mode] };
}

function runExport(world, exported, call) {
  const answer = exported(...call.args.map((value) => callersValue(world, value)));
  return andThen(answer, (result) => (call.settings.pipeline ? result.toArray() : result));
}

/** On WebGPU, `toJSON` cannot wait for a texture among the constants, or for a mirror that is out of date. */
function refusalToSave(world, constants) {
  const things = Object.values(constants);
  const hasTexture = world.isWebGPU && things.some((thing) => world.textures.includes(thing));
  const error = faultAmong([
    { fault: hasTexture && /toArray/ },
    ...things.map(({ storage }) => ({ fault: storage && refusalIfStale(world, storage) })),
  ]);
  return error && (hasTexture ? { error } : { error, value: 'saved' });
}

export default {
  reopen: {
    weight: 2.5,
    draw(world, random) {
      const kernel = world.pick(random, 'kernel', isLive);
      return { kernel, as: random.chance(0.6) ? kernel : world.newName(random, 'kernel') };
    },
    describe: ({ kernel, as }) => `${as} = gpu.createKernel(JSON.parse(JSON.stringify(${kernel})))`,
    run(world, step) {
      const kernel = liveKernel(world, step.kernel);
      const { definition, settings, constants } = kernel;
      skipUnless(!faultAmong(Object.values(constants)));
      noteUse(kernel);
      const save = () => JSON.stringify(kernel.real);
      const refusal = refusalToSave(world, constants);
      if (refusal) return ask(world, 'toJSON', save, refusal, { isAsync: false, view: () => 'saved' });
      const real = world.gpu.createKernel(JSON.parse(save()));
      world.set(step.as, {
        real,
        definition,
        settings,
        constants: mapValues(constants, frozen),
        copying: 'done',
      });
    },
  },

  export: {
    weight: 2.5,
    draw(world, random) {
      const kernel = world.pick(random, 'kernel', isLive);
      const samples = drawArguments(world, random, world.get(kernel), 0);
      const others = random.chance(0.5) && world.allows('export-with-others');
      const args = others
        ? drawArguments(world, random, world.get(kernel), 0.3)
        : samples.map((operand) => drawAlike(random, operand));
      return { kernel, samples, args, others };
    },
    describe: ({ kernel, samples, args }) =>
      `export ${kernel}.toString(${describeOperands(samples)}), and call that with (${describeOperands(args)})`,
    mayFly: () => true,
    run(world, step) {
      const kernel = liveKernel(world, step.kernel);
      const [samples, args] = [step.samples, step.args].map((list) =>
        resolveArguments(world, kernel.definition, list),
      );
      // With no samples it would take the shapes of the first call.
      skipUnless(
        samples.length > 0 && !faultAmong(args) && !expectByModel(kernel, samples, AS_EXPORTED).error,
      );
      const call = callOf(kernel, args, AS_EXPORTED);
      const expectation = predict(call);

      const text = outcomeOf(() => callWith(kernel.real.toString, samples));
      noteUse(kernel);
      if (kernel.definition.readsCells && world.isGPU)
        return judge('the export of a recurrence', text, { error: /only from mode 'cpu'/ });
      if (Object.values(kernel.constants).some(({ storage }) => storage))
        return judge('the export of a device array as a constant', text, { error: /device array/ });
      if ('error' in text) throw text.error;

      const constants = mapValues(call.constants, (value) => callersValue(world, value));
      const exported = new Function(`return ${text.value}`)()({ ...surfaceFor(world), constants });
      // It may refuse what is not shaped like the samples, in words of its own.
      const refusal = step.others && { error: /export|arguments|number|ragged|null|string/ };
      const run = () => runExport(world, exported, call);
      const { inFlight } = step;
      return ask(
        world,
        'the result of an exported kernel',
        run,
        { ...expectation, ...refusal },
        { inFlight },
      );
    },
  },
};
