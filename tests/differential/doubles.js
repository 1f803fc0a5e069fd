// Kernels of precision 'double', beside the engine that runs the very same text. Every bit must agree.
//
// The engine throws or gives undefined where a kernel reads 0, so the text reads arrays through a helper that says so.
import { runInJavaScript } from '../harness/reference.js';
import { FORMS } from './forms.js';
import { generate, sourceOf } from './generate.js';
import { seeded } from './random.js';
import { shrink } from './shrink.js';

const SHRINK_MS = 20_000;
const COPY_REFUSED = /is rebound in a branch or loop/;

const AT =
  'function at(list, index) { const i = Math.trunc(index); return i >= 0 && i < list.length ? list[i] : 0; }';

const ODD = [-0, 0.1, -1 / 3, 1e-9, 1700000000123, 2 ** 53 - 1, -(2 ** 40) - 0.5, 1e200, 5e-324];

const READS = [
  [6, 'at(list, @column)'],
  [3, 'at(keys, @column)'],
  [6, 'at(grid[Math.min(y, grid.length - 1)], @column)'],
  [4, 'at(#floats, @slot)'],
  [4, 'at(#wholes, @slot)'],
  [4, 'at(#vector, @slot)'],
];

const WIDE = [
  [3, '(@float / @float)'],
  [2, '(@float % @float)'],
  [1, '(1 / @whole)'],
  [1, '(@float * 1103515245)'],
  ...['sqrt', 'sin', 'exp', 'log'].map((name) => [0.4, `Math.${name}(@float)`]),
];

const readsByItself = ([, source]) => /(\w|\])\[[^\]]*[@#xy]/.test(source);

/** The general forms, less those that may read out of range. */
const forms = Object.fromEntries(
  Object.entries(FORMS).map(([type, { inner, leaves }]) => {
    const guarded = (list) => list?.filter((form) => !readsByItself(form));
    const more = type === 'float' ? [...READS, ...WIDE] : [];
    const ends =
      type === 'float'
        ? [
            [6, 'at(list, x)'],
            [1, '0.1'],
          ]
        : [];
    return [type, { inner: inner && [...guarded(inner), ...more], leaves: [...guarded(leaves), ...ends] }];
  }),
);

export function generateDoubles(seed) {
  const program = generate(seed, { forms, returnsVector: true });
  const random = seeded(~seed);
  const widened = (row) =>
    Float64Array.from(row, (value) => (random.chance(0.2) ? random.pick(ODD) : value / 3));
  for (const { inputs } of program.calls) {
    Object.assign(inputs, { list: widened(inputs.list), grid: inputs.grid.map(widened) });
    if (random.chance(0.3)) inputs.scale = random.pick(ODD);
  }
  return program;
}

const flatten = (result) => (typeof result[0] === 'number' ? [...result] : result.flatMap(flatten));

/** Resolves to the `problem`, if there is one, and how many `cells` were compared. */
async function check(program, gpu, widen) {
  const { source, parameters } = sourceOf(program);
  const { calls, constants } = program;
  const settings = { ...program.settings, constants, functions: [AT], precision: 'double', widen };
  const kernel = gpu.createKernel(source, settings);
  let cells = 0;
  try {
    for (const { output, inputs } of calls) {
      const args = parameters.map((name) => inputs[name]);
      const want = flatten(runInJavaScript(source, args, { ...settings, output }));
      const got = await kernel
        .setOutput(output)
        .exec(...args)
        .then(flatten, (error) => error);
      if (got instanceof Error) return COPY_REFUSED.test(got.message) ? { cells } : { problem: got.message };
      const wrong = want.findIndex((number, i) => !Object.is(number, got[i]));
      const show = (number) => (Object.is(number, -0) ? '-0' : number);
      if (wrong >= 0)
        return {
          problem: `number ${wrong} of [${output}] is ${show(got[wrong])}, but should be ${show(want[wrong])}`,
        };
      cells += want.length;
    }
    return { cells };
  } finally {
    kernel.destroy();
  }
}

/** As `compareSeed`, on an instance that has the CPU. */
export async function compareDoubles(seed, gpu) {
  const program = generateDoubles(seed);
  let total = 0;
  for (const widen of [true, false]) {
    const { problem, cells } = await check(program, gpu, widen);
    total += cells;
    if (!problem) continue;
    const fails = (candidate) =>
      check(candidate, gpu, widen).then(
        ({ problem }) => !!problem,
        () => false,
      );
    const smallest = await shrink(program, fails, Date.now() + SHRINK_MS);
    const again = await check(smallest, gpu, widen);
    return {
      failure: `seed ${seed} in doubles${widen ? '' : ' at width 1'}: ${again.problem ?? problem}\n${sourceOf(smallest).source}`,
    };
  }
  return { cells: total, judged: total };
}
