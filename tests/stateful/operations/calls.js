// Calls, whether waited for, left in flight or never awaited.
import { REDUCTIONS, reduceInJavaScript } from '../../harness/reference.js';
import { drawArguments } from '../arguments.js';
import { noteCall, noteUse } from '../constants.js';
import { expectByModel, expectCall } from '../expect-call.js';
import { judge, outcomeOfPromise } from '../judge.js';
import { callWith, describeOperands, resolveArguments } from '../operands.js';
import { abandonedPromises, andThen, ask, awaitIfFaulty, receive, settle } from '../promises.js';
import { identify, noteResult } from '../textures.js';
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
  ({ kernel, args, as, inFlight }) =>
    `${as && !inFlight ? `${as} = ` : ''}${kernel}${method}(${describeOperands(args)})`;

/** The texture is not read here: that would hide a fault in what a later step does with an unread one. */
function receiveTexture(world, kernel, step, start, expectation, isAsync) {
  const claim = 'a call of a pipeline kernel';
  awaitIfFaulty(step, expectation);
  const { as, inFlight } = step;
  const options = { isAsync, inFlight, view: () => 'a texture' };
  if (expectation.error) return ask(world, claim, start, expectation, options);

  const texture = noteResult(world, kernel, expectation.value);
  function accept(real) {
    identify(texture, real);
    if (as && !inFlight) world.set(as, texture);
  }
  return ask(world, claim, start, { value: 'a texture' }, { ...options, accept });
}

function call(world, step, byExec) {
  const kernel = world.get(step.kernel);
  const args = resolveArguments(world, kernel.definition, step.args);
  const { pipeline, asyncMode = false } = kernel.settings;
  const isAsync = byExec || asyncMode || world.isWebGPU;
  const start = () => callWith(byExec ? kernel.real.exec : kernel.real, args);

  return andThen(expectCall(world, kernel, args), (expectation) => {
    noteCall(kernel, expectation);
    if (pipeline) return receiveTexture(world, kernel, step, start, expectation, isAsync);
    const claim = `the result of ${isAsync ? 'an asynchronous' : 'a'} call`;
    const inFlight = byExec || (world.isWebGPU ? step.inFlight : asyncMode);
    return receive(world, claim, start, expectation, { isAsync, inFlight });
  });
}

/** A reducer is kept and used again, so it must follow what happens to its kernel meanwhile. */
function reduce(world, step) {
  const kernel = liveKernel(world, step.kernel);
  const args = resolveArguments(world, kernel.definition, step.args);
  const { output, asyncMode } = kernel.settings;
  const reducer = ((kernel.reducers ??= {})[step.name] ??= kernel.real.reduce(step.name));

  return andThen(expectCall(world, kernel, args), (expectation) => {
    const numbers = expectation.value?.flat(3);
    const components = numbers?.length / output.reduce((count, length) => count * length);
    const total = numbers
      ? { value: reduceInJavaScript(step.name, numbers, output, components) }
      : expectation;
    noteCall(kernel, expectation);
    const options = { isAsync: Boolean(asyncMode) || world.isWebGPU, inFlight: step.inFlight };
    return receive(world, 'the result of a reduction', () => callWith(reducer, args), total, options);
  });
}

const returnsArrays = ({ settings }) => !settings.pipeline;

export default {
  call: {
    weight: 22,
    draw: drawCall(),
    describe: describeCall(''),
    // A texture that is not awaited gets no name, so later steps meet it only if it overwrites one that has.
    mayFly: (world, { kernel, as }) => !as || world.get(kernel).lastResult,
    run: (world, step) => call(world, step, false),
  },

  exec: {
    weight: 6,
    draw: drawCall(),
    describe: describeCall('.exec'),
    run: (world, step) => call(world, step, true),
  },

  'reduce-kernel': {
    weight: 4,
    draw(world, random) {
      const { kernel, args } = drawCall()(world, random);
      return { kernel, args, name: random.pick(REDUCTIONS) };
    },
    describe: ({ kernel, name, args }) => `${kernel}.reduce('${name}')(${describeOperands(args)})`,
    mayFly: () => true,
    run: reduce,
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
