// Recorded pipelines.
import { times } from '../../cases/support/array-model.js';
import { copiedConstants, noteUse } from '../constants.js';
import { expectByModel } from '../expect-call.js';
import { faultAmong } from '../model.js';
import {
  callWith,
  describeOperand,
  describeOperands,
  drawOperand,
  frozen,
  resolve,
  resolveArguments,
} from '../operands.js';
import { LATER, receive } from '../promises.js';
import { asFloats, textureThing } from '../textures.js';
import { skipUnless } from '../world.js';
import { isLive } from './kernels.js';

/** Whether the kernel takes a list first, and has one as its output. */
export const chains = (kernel) =>
  isLive(kernel) && kernel.definition.takes[0] === 'list' && kernel.settings.output.length === 1;

export const listThing = (value) => ({ now: () => asFloats(value) });

/** The list that a call gives, or else the error, which ends the chain. */
export function expectList(kernel, args) {
  const expectation = expectByModel(kernel, args);
  skipUnless(expectation.error || expectation.value.every(Number.isFinite));
  return expectation;
}

/** A device array is read at each call of the pipeline. Anything else is frozen, a texture on the device. */
function recordedArgument(world, thing) {
  if (thing.storage) return thing;
  return thing.value ? textureThing(world, undefined, thing.value) : frozen(thing);
}

const turnConstants = (turn) => {
  const list = listThing([turn, 1]);
  return { w: list, v: list, k: { now: () => 2 } };
};

/** The calls that the pipeline's function makes now. */
function planOf(world, { stages, turns, retunes }) {
  skipUnless(stages.every(({ kernel, rest }) => chains(kernel) && !faultAmong(rest)));
  return times(turns, (turn) =>
    stages.map(({ kernel, rest }) => ({
      kernel: {
        ...kernel,
        constants: retunes && kernel.definition.constants ? turnConstants(turn) : copiedConstants(kernel),
      },
      rest: rest.map((thing) => recordedArgument(world, thing)),
    })),
  ).flat();
}

function expectPlan(plan, argument) {
  const lists = [];
  for (const { kernel, rest } of plan) {
    const expectation = expectList(kernel, [lists.length > 0 ? listThing(lists.at(-1)) : argument, ...rest]);
    if (expectation.error) return { error: expectation.error };
    lists.push(expectation.value);
  }
  return { value: [lists[0], lists.at(-1)] };
}

function orchestration({ stages, retunes }) {
  return function (list) {
    const handles = [];
    const w = [0, 1];
    for (let turn = 0; turn < this.constants.turns; turn++) {
      w[0] = turn;
      for (const { kernel, rest } of stages) {
        if (retunes && kernel.definition.constants) kernel.real.setConstants({ w, v: w, k: 2 });
        handles.push(kernel.real(handles.at(-1) ?? list, ...rest.map(({ real }) => real)));
      }
    }
    return [handles[0], handles.at(-1)];
  };
}

function noteRecorded({ stages, turns, retunes }) {
  for (const { kernel } of stages) {
    if (retunes && kernel.definition.constants)
      Object.assign(kernel, { constants: turnConstants(turns - 1), givenConstants: undefined });
    noteUse(kernel);
  }
}

const drawRest = (world, random, kernel) =>
  world
    .get(kernel)
    .definition.takes.slice(1)
    .map((kind) => drawOperand(world, random, kind));

export default {
  'create-pipeline': {
    weight: 2,
    draw: (world, random) => ({
      as: world.newName(random, 'pipeline'),
      turns: random.between(1, 3),
      retunes: world.allows('constants-in-recording') && random.chance(0.25),
      stages: times(random.between(1, 2), () => {
        const kernel = world.pick(random, 'kernel', chains);
        return { kernel, rest: drawRest(world, random, kernel) };
      }),
    }),
    describe: ({ as, turns, retunes, stages }) =>
      `${as} = a pipeline of v that returns its first and last result; in each of ${turns} turns: ` +
      (retunes ? 'w[0] = turn, each kernel with constants is set to { w, v: w, k: 2 }, ' : '') +
      stages
        .map(({ kernel, rest }) => `v = ${kernel}(${describeOperands([{ name: 'v' }, ...rest])})`)
        .join(', '),
    run(world, { as, turns, retunes, stages }) {
      const resolveStage = ({ kernel: name, rest }) => {
        const kernel = world.get(name);
        const [, ...takes] = kernel.definition.takes;
        skipUnless(rest.length === takes.length);
        return { kernel, rest: resolveArguments(world, { takes }, rest) };
      };
      const pipeline = { turns, retunes, stages: stages.map(resolveStage) };
      const real = world.gpu.createPipeline(orchestration(pipeline), { constants: { turns } });
      world.set(as, { ...pipeline, real });
    },
  },

  'run-pipeline': {
    weight: 12,
    draw: (world, random) => ({
      name: world.pick(random, 'pipeline'),
      list: drawOperand(world, random, 'list'),
    }),
    describe: ({ name, list }) => `${name}(${describeOperand(list)}), left in flight`,
    run(world, { name, list }) {
      const pipeline = world.get(name);
      const argument = resolve(world, list, 'list');
      const plan = pipeline.plan ?? planOf(world, pipeline);
      // Which error comes first is open, and so is whether a call that fails has recorded.
      skipUnless(
        !faultAmong([
          argument,
          ...plan.flatMap(({ kernel, rest }) => [...rest, ...Object.values(kernel.constants)]),
        ]),
      );
      const expectation = expectPlan(plan, argument);
      skipUnless(pipeline.plan || !expectation.error);
      if (!pipeline.plan) noteRecorded(pipeline);
      pipeline.plan = plan;
      receive(
        world,
        'the result of a pipeline',
        () => callWith(pipeline.real, [argument]),
        expectation,
        LATER,
      );
    },
  },

  'record-again': {
    weight: 1,
    draw: (world, random) => ({ name: world.pick(random, 'pipeline'), turns: random.between(1, 3) }),
    describe: ({ name, turns }) => `${name}.setConstants({ turns: ${turns} })`,
    run(world, { name, turns }) {
      const pipeline = world.get(name);
      pipeline.real.setConstants({ turns });
      Object.assign(pipeline, { turns, plan: undefined });
    },
  },
};
