// What a call of a long-lived kernel must give: what the model says, and what a kernel with no history gives.
import { callersValue } from './host-arrays.js';
import { judge } from './judge.js';
import { errorOfCount, faultAmong, mapValues, predict } from './model.js';
import { andThen, answerOf } from './promises.js';

const FRESH = 'the same call of a fresh kernel';

/** Its arrays are copies on the host, since to pass the real ones would bring their mirrors up to date. */
function callFreshKernel(world, { definition, settings, constants, args }, expectation) {
  const copy = (value) => callersValue(world, value);
  const kernel = world.reference.createKernel(definition.source, {
    ...settings,
    pipeline: false,
    asyncMode: false,
    // These change no result, and would take most of the time.
    widen: false,
    verify: false,
    constants: mapValues(constants, copy),
  });
  const answer = answerOf(FRESH, () => kernel(...args.map(copy)), world.isWebGPU);
  return andThen(answer, (outcome) => {
    kernel.destroy();
    judge(FRESH, outcome, expectation);
    return outcome;
  });
}

/** The call as model.js takes it. */
export const callOf = ({ definition, settings, constants }, args, overrides) => ({
  definition,
  settings: { ...settings, ...overrides },
  constants: mapValues(constants, (thing) => thing.now()),
  args: args.map((thing) => thing.now()),
});

/** If the count of arguments is wrong as well, either error will do. */
function faultOfCall({ definition, constants }, args) {
  const fault = faultAmong([...args, ...Object.values(constants)]);
  return fault && faultAmong([{ fault }, { fault: errorOfCount(definition, args) }]);
}

/** By the model alone, for the calls within a pipeline or a combined kernel. */
export function expectByModel(kernel, args, overrides) {
  const fault = faultOfCall(kernel, args);
  return fault ? { error: fault } : predict(callOf(kernel, args, overrides));
}

/** Where the model allows a value or a refusal, the fresh kernel says which. On WebGPU that makes this a promise. */
export function expectCall(world, kernel, args, overrides) {
  if (kernel.isDestroyed) return { error: /destroyed/ };
  const fault = faultOfCall(kernel, args);
  if (fault) return { error: fault };

  const call = callOf(kernel, args, overrides);
  const expectation = predict(call);
  const { value, ...refusal } = expectation;
  const callFresh = () => callFreshKernel(world, call, expectation);
  if (world.isWebGPU && !(value && refusal.error)) {
    // The two instances share a device, so a call now could send off the work that is meant to be in flight.
    world.freshCalls.push(callFresh);
    return expectation;
  }
  return andThen(callFresh(), (outcome) => ('error' in outcome ? refusal : { value }));
}
