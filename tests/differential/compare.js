// Holds backends to the JavaScript engine. It runs in a page and in Node.
//
// A backend is `{ name, limit, prepare }`. `prepare(source, settings)` returns `{ run, destroy }`, and
// `run(output, args)` every number of the result, x fastest, now or later. It answers for the cells that are
// promised up to `limit`. To run recurrences it also needs `reduce(fold, args)`, on the last output.
import { expect } from '../harness/expect.js';
import { FAMILIES } from './families.js';
import { sourceOf } from './generate.js';
import { BEYOND_WEBGL1, EVERYWHERE, expectedCells, expectedTotal } from './oracle.js';
import { shrink } from './shrink.js';

const SHRINK_MS = 20_000;

/** What the language page allows a kernel to be refused for. */
const COPY_REFUSED = /is rebound in a branch or loop/;
const BITS_LOST = /WebGL ?1/;
const NEVER_EARLIER = /is always this cell or a later one/;
const NEEDS_PLAIN_ORDER = /too far from its cell .* which WebGL needs/;

/**
 * Each mode, widened and at width 1. Every other kernel on WebGL1 goes through bytes. On WebGPU every other
 * may change its size, since a small grid of a fixed size is not widened.
 */
export function gpuBackends(gpu) {
  const flatten = (result) => (ArrayBuffer.isView(result) ? [...result] : result.flatMap(flatten));
  return [true, false].map((widen) => ({
    name: widen ? gpu.mode : `${gpu.mode} at width 1`,
    limit: gpu.mode === 'webgl' ? EVERYWHERE : BEYOND_WEBGL1,
    prepare(source, settings, seed) {
      const precision = gpu.mode === 'webgl' && seed % 2 === 1 ? 'unsigned' : 'single';
      const dynamicOutput = settings.dynamicOutput || (gpu.mode === 'webgpu' && widen && seed % 2 === 1);
      const kernel = gpu.createKernel(source, { ...settings, widen, precision, dynamicOutput });
      return {
        async run(output, args) {
          if (settings.dynamicOutput) kernel.setOutput(output);
          return flatten(await kernel(...args));
        },
        reduce: (fold, args) => kernel.reduce(fold)(...args),
        destroy: () => kernel.destroy(),
      };
    },
  }));
}

function differenceIn(got, cells, limit, [width, height = 1]) {
  const size = cells[0].values.length;
  if (got.length !== cells.length * size) return `${got.length} numbers came back for ${cells.length} cells`;
  const wrong = cells.findIndex(
    ({ values, promise }, i) =>
      promise <= limit &&
      values.some((want, part) => want !== got[i * size + part] && !Object.is(want, got[i * size + part])),
  );
  if (wrong < 0) return undefined;
  const thread = [wrong % width, Math.floor(wrong / width) % height, Math.floor(wrong / (width * height))];
  return `cell [${thread}] is ${got.slice(wrong * size, (wrong + 1) * size)}, but should be ${cells[wrong].values}`;
}

function differenceInTotal(got, want, fold) {
  try {
    return expect(got, want);
  } catch (error) {
    return `reduce('${fold}'): ${error.message}`;
  }
}

function isFairRefusal({ message }, program, cells, limit) {
  const mayLoseBits = limit === EVERYWHERE && cells.some(({ promise }) => promise > limit);
  return (
    COPY_REFUSED.test(message) ||
    (mayLoseBits && BITS_LOST.test(message)) ||
    (cells.hasIdleRead && NEVER_EARLIER.test(message)) ||
    (program.mayNeedPlainOrder && NEEDS_PLAIN_ORDER.test(message))
  );
}

/** Resolves to `{ problem, kind }` if the backend errs, or else how many cells were `judged`. */
async function check(program, backend, expected = program.calls.map((call) => expectedCells(program, call))) {
  const { source, parameters } = sourceOf(program);
  const { calls, constants, settings, seed, fold } = program;
  const kernel = backend.prepare(source, { ...settings, constants, output: calls[0].output }, seed);
  let judged = 0;
  try {
    for (const [turn, { output, inputs }] of calls.entries()) {
      const promised = expected[turn].filter(({ promise }) => promise <= backend.limit).length;
      try {
        const args = parameters.map((name) => inputs[name]);
        const got = await kernel.run(output, args);
        const difference = differenceIn(got, expected[turn], backend.limit, output);
        if (difference) return { problem: `call ${turn + 1}: ${difference}`, kind: 'wrong value' };
        const total = fold && expectedTotal(fold, expected[turn], output, backend.limit);
        const wrongTotal =
          total !== undefined && differenceInTotal(await kernel.reduce(fold, args), total, fold);
        if (wrongTotal) return { problem: `call ${turn + 1}: ${wrongTotal}`, kind: 'wrong total' };
        judged += promised;
      } catch (error) {
        if (isFairRefusal(error, program, expected[turn], backend.limit)) continue;
        return { problem: `call ${turn + 1} threw: ${error.message}`, kind: error.message.slice(0, 16) };
      }
    }
    return { judged };
  } finally {
    kernel.destroy();
  }
}

function describeInput(value) {
  if (value.length === undefined) return String(value);
  if (value[0].length !== undefined) return `${value.length} x ${describeInput(value[0])}`;
  return `${value.constructor.name}(${value.length}) [${value.slice(0, 8).join(', ')}${value.length > 8 ? ', ...' : ''}]`;
}

function report(program, backend, problem) {
  const { source, parameters } = sourceOf(program);
  const calls = program.calls.map(
    ({ output, inputs }) =>
      `output [${output}]` +
      parameters.map((name) => `\n  ${name} = ${describeInput(inputs[name])}`).join(''),
  );
  const settings = JSON.stringify({
    ...program.settings,
    ...(source.includes('constants') && program.constants),
  });
  return [`seed ${program.seed} on ${backend.name}, ${problem}`, source, settings, ...calls].join('\n');
}

/** Runs a family's kernel of `seed` on each backend. Resolves to `{ cells, judged }`, and the first `failure`, shrunk. */
export async function compareSeed(seed, backends, family = 'general') {
  const program = FAMILIES[family](seed);
  const expected = program.calls.map((call) => expectedCells(program, call));
  const outcome = { cells: 0, judged: 0 };
  // Together, so that they share their waits for the device.
  const checks = await Promise.all(backends.map((backend) => check(program, backend, expected)));
  for (const [i, backend] of backends.entries()) {
    const { problem, kind, judged } = checks[i];
    if (problem) {
      const smallest = await shrink(
        program,
        async (candidate) => (await check(candidate, backend)).kind === kind,
        Date.now() + SHRINK_MS,
      );
      const again = await check(smallest, backend);
      return { ...outcome, failure: report(smallest, backend, again.problem ?? problem) };
    }
    outcome.cells += expected.flat().length;
    outcome.judged += judged;
  }
  return outcome;
}
