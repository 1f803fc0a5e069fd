// Combined kernels. One kernel is called on its own results, so each call overwrites what another still needs.
import { noteCall } from '../constants.js';
import { describeOperands, drawOperand, resolveArguments } from '../operands.js';
import { receive } from '../promises.js';
import { retireLastResult } from '../textures.js';
import { skipUnless } from '../world.js';
import { chains, expectList, listThing } from './pipelines.js';

const combines = (kernel) => chains(kernel) && !kernel.settings.asyncMode;

export default {
  combine: {
    weight: 2,
    draw(world, random) {
      const kernel = world.pick(random, 'kernel', combines);
      const { takes } = world.get(kernel).definition;
      const draw = (kind) => drawOperand(world, random, kind);
      return { kernel, parts: takes.map((kind) => (kind === 'list' ? takes.map(draw) : draw(kind))) };
    },
    describe({ kernel, parts }) {
      const text = (part) =>
        Array.isArray(part) ? `${kernel}(${describeOperands(part)})` : describeOperands([part]);
      return `combine ${kernel}, call ${kernel}(${parts.map(text).join(', ')}), and put its pipeline setting back`;
    },
    mayFly: () => true,
    run(world, step) {
      const kernel = world.get(step.kernel);
      const { real, definition, settings } = kernel;
      skipUnless(combines(kernel) && step.parts.length === definition.takes.length);
      skipUnless(step.parts.every((part, i) => Array.isArray(part) === (definition.takes[i] === 'list')));
      const parts = step.parts.map((part) =>
        Array.isArray(part)
          ? resolveArguments(world, definition, part)
          : resolveArguments(world, { takes: [] }, [part])[0],
      );
      skipUnless(![...parts.flat(), ...Object.values(kernel.constants)].includes(kernel.lastResult));

      const inner = parts.map((part) => (Array.isArray(part) ? expectList(kernel, part) : undefined));
      skipUnless(inner.every((expectation) => !expectation?.error));
      const expectation = expectList(
        kernel,
        parts.map((part, i) => (inner[i] ? listThing(inner[i].value) : part)),
      );

      const evaluate = (part) => (Array.isArray(part) ? real(...part.map(evaluate)) : part.real);
      const combined = world.gpu.combineKernels(real, () => evaluate(parts));
      const { inFlight } = step;
      const judged = receive(world, 'the result of a combined kernel', combined, expectation, { inFlight });
      real.setPipeline(Boolean(settings.pipeline));
      retireLastResult(kernel);
      noteCall(kernel, inner[0]);
      return judged;
    },
  },
};
