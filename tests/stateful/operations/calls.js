// Calls, whether waited for, left in flight or never awaited.
import { drawArguments } from '../arguments.js';
import { noteCall, noteUse } from '../constants.js';
import { expectByModel, expectCall } from '../expect-call.js';
import { judge, outcomeOf, outcomeOfPromise } from '../judge.js';
import { callWith, describeOperands, resolveArguments } from '../operands.js';
import { abandonedPromises, receive, receiveLater, settle } from '../promises.js';
import { noteResult } from '../textures.js';
import { skipUnless } from '../world.js';
import { liveKernel } from './kernels.js';

const drawCall = (fits, chanceOfMistake) => (world, random) => {
  const kernel = world.pick(random, 'kernel', fits);
  const args = drawArguments(world, random, world.get(kernel), chanceOfMistake);
  return {
    kernel,
    args,
    as: world.get(kernel).settings.pipeline ? world.newName(random, 'texture') : undefined,
  };
};

const describeCall =
  (method) =>
  ({ kernel, args, as }) =>
    `${as ? `${as} = ` : ''}${kernel}${method}(${describeOperands(args)})`;

/** The texture is not read here: that would hide a fault in what a later step does with an unread one. */
function receiveTexture(world, kernel, as, outcome, expectation) {
  if ('error' in outcome) return judge('a call of a pipeline kernel', outcome, expectation);
  if (expectation.error)
    return judge('a call of a pipeline kernel', { value: outcome.value.toArray() }, expectation);
  const texture = noteResult(world, kernel, outcome.value, expectation.value);
  if (as) world.set(as, texture);
}

function call(world, step, byExec) {
  const kernel = world.get(step.kernel);
  const args = resolveArguments(world, kernel.definition, step.args);
  const expectation = expectCall(world, kernel, args);
  const { pipeline, asyncMode } = kernel.settings;
  const start = () => callWith(byExec ? kernel.real.exec : kernel.real, args);
  noteCall(kernel, expectation);

  const isAsync = byExec || asyncMode;
  if (pipeline) {
    const take = (outcome) => receiveTexture(world, kernel, step.as, outcome, expectation);
    return isAsync ? outcomeOfPromise(start()).then(take) : take(outcomeOf(start));
  }
  if (isAsync) receiveLater(world, 'the result of an asynchronous call', start(), expectation);
  else receive(world, 'the result of a call', outcomeOf(start), expectation);
}

const returnsArrays = ({ settings }) => !settings.pipeline;

export default {
  call: {
    weight: 22,
    draw: drawCall(),
    describe: describeCall(''),
    run: (world, step) => call(world, step, false),
  },

  exec: {
    weight: 6,
    draw: drawCall(),
    describe: describeCall('.exec'),
    run: (world, step) => call(world, step, true),
  },

  await: {
    weight: 2,
    draw: (world) => (skipUnless(world.pending.length > 0), {}),
    describe: () => 'await the promises in flight',
    run: settle,
  },

  prepare: {
    weight: 2,
    draw: drawCall(undefined, 0),
    describe: ({ kernel, args }) => `await ${kernel}.prepare(${describeOperands(args)})`,
    async run(world, step) {
      const kernel = liveKernel(world, step.kernel);
      const args = resolveArguments(world, kernel.definition, step.args);
      // It runs nothing, so it meets no read out of range.
      const { error, isRunTimeFault } = expectByModel(kernel, args);
      skipUnless(!error || isRunTimeFault);
      noteUse(kernel);
      await callWith(kernel.real.prepare, args);
    },
  },

  abandon: {
    weight: 2,
    needs: 'finish',
    draw: drawCall(returnsArrays, 0),
    describe: ({ kernel, args }) => `${kernel}.exec(${describeOperands(args)}), which nobody awaits`,
    run(world, step) {
      const kernel = liveKernel(world, step.kernel);
      skipUnless(returnsArrays(kernel));
      const args = resolveArguments(world, kernel.definition, step.args);
      const expectation = expectByModel(kernel, args);
      skipUnless(!expectation.error || expectation.isRunTimeFault);
      noteCall(kernel, expectation);
      abandonedPromises.add(callWith(kernel.real.exec, args));
      world.abandoned.push(expectation);
    },
  },

  finish: {
    weight: 2,
    draw: () => ({}),
    describe: () => 'await gpu.finish()',
    run: finish,
  },
};

export async function finish(world) {
  const [first, ...later] = world.abandoned.splice(0).filter(({ error }) => error);
  const outcome = await outcomeOfPromise(world.gpu.finish().then(() => 'finished'));
  judge('gpu.finish()', outcome, first ?? { value: 'finished' });
  // Only the first fault is promised. The others may be dropped, or come with the next calls.
  for (let i = 0; i < later.length; i++) await outcomeOfPromise(world.gpu.finish());
}
