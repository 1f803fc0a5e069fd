// Kernels that write into device arrays.
import { times } from '../../cases/support/array-model.js';
import { drawArguments } from '../arguments.js';
import { noteCall, noteUse } from '../constants.js';
import { cellsOf, noteWrite } from '../device-arrays.js';
import { expectByModel, expectCall } from '../expect-call.js';
import { callWith, describeOperands, resolveArguments } from '../operands.js';
import { andThen, ask, awaitIfFaulty } from '../promises.js';
import { skipUnless } from '../world.js';
import { isLive, liveKernel } from './kernels.js';
import { arrayOfShape, drawDeviceArray } from './views.js';

function drawWrite(world, random) {
  const kernel = world.pick(random, 'kernel', isLive);
  return { kernel, ...drawDeviceArray(world, random), args: drawArguments(world, random, world.get(kernel)) };
}

/** A writer is kept and used again, so it must follow what happens to its kernel meanwhile. */
function keptWriter(kernel, target) {
  kernel.writers ??= new Map();
  if (!kernel.writers.has(target)) kernel.writers.set(target, kernel.real.into(target.real));
  return kernel.writers.get(target);
}

function write(world, step, { cells, output, writerFor }) {
  const kernel = liveKernel(world, step.kernel);
  const target = arrayOfShape(world, step.name, step.shape);
  const args = resolveArguments(world, kernel.definition, step.args);
  skipUnless(output.length === (kernel.definition.outputRank ?? output.length));
  return andThen(expectCall(world, kernel, args, { output }), (expectation) => {
    const items = expectation.value?.flat(output.length - 1);
    // A vector is refused, and a negative number would wrap beyond what WebGL1 holds.
    skipUnless(!items?.some((item) => Array.isArray(item) || (item < 0 && target.storage.type === 'uint')));
    // Where a writer gives no promise, the manual does not say who hears of its fault under `asyncMode`.
    skipUnless(world.isWebGPU || !(expectation.isRunTimeFault && kernel.settings.asyncMode));

    awaitIfFaulty(step, expectation);
    noteCall(kernel, expectation);
    const onError = items && noteWrite(target, cells, items);
    const start = () => callWith(writerFor(kernel, target), args);
    return ask(world, 'whether a writer returns its target', start, items ? { value: true } : expectation, {
      inFlight: step.inFlight,
      view: (result) => result === target.real,
      onError,
    });
  });
}

export default {
  into: {
    weight: 6,
    draw: drawWrite,
    describe: ({ kernel, name, args }) => `${kernel}.into(${name})(${describeOperands(args)})`,
    mayFly: () => true,
    run: (world, step) =>
      write(world, step, {
        cells: cellsOf(step.shape),
        output: step.shape.toReversed(),
        writerFor: keptWriter,
      }),
  },

  scatter: {
    weight: 3,
    draw(world, random) {
      const step = drawWrite(world, random);
      const cells = times(random.between(1, 6), () => random.pick(cellsOf(step.shape)));
      return {
        ...step,
        at: step.shape.map((_, axis) => cells.map((at) => at[axis])),
        onDevice: random.chance(0.3),
      };
    },
    describe: ({ kernel, name, at, onDevice, args }) =>
      `${kernel}.into(${name}, { at: ${JSON.stringify(at)}${onDevice ? ' as device arrays' : ''} })` +
      `(${describeOperands(args)})`,
    mayFly: () => true,
    run(world, step) {
      const { at, onDevice } = step;
      const listOf = (indices) =>
        onDevice ? world.gpu.deviceArrayFrom(Int32Array.from(indices)) : [...indices];
      return write(world, step, {
        cells: at[0].map((_, i) => at.map((indices) => indices[i])),
        output: [at[0].length],
        writerFor: (kernel, target) => kernel.real.into(target.real, { at: at.map(listOf) }),
      });
    },
  },

  'stray-scatter': {
    weight: 0.5,
    draw: drawWrite,
    describe: ({ kernel, name, args }) =>
      `${kernel}.into(${name}, { at: its first cell and one beyond its last })(${describeOperands(args)})`,
    mayFly: () => true,
    run(world, step) {
      const kernel = liveKernel(world, step.kernel);
      const target = arrayOfShape(world, step.name, step.shape);
      const args = resolveArguments(world, kernel.definition, step.args);
      const { value, error } = expectByModel(kernel, args, { output: [2] });
      skipUnless(!error && value.every(Number.isFinite));
      const at = step.shape.map((length) => [0, length]);
      const writer = kernel.real.into(target.real, { at });
      noteUse(kernel);
      const options = { inFlight: step.inFlight, view: () => 'no error' };
      return ask(
        world,
        'a scatter out of range',
        () => callWith(writer, args),
        { error: /out of bounds/ },
        options,
      );
    },
  },
};
