// What a call must give, by plain JavaScript.
import { nested } from '../cases/support/array-model.js';
import { FLAWS, isArray, rowsOf } from './host-arrays.js';
import { skipUnless } from './world.js';

export const mapValues = (record, change) =>
  Object.fromEntries(Object.entries(record).map(([name, value]) => [name, change(value, name)]));

/** Results are fed back in. While they stay this small, no sum or product in any kernel rounds in float32. */
export const isSmall = (number) => Math.abs(number) <= 1024 && Number.isInteger(number * 16);

const anyOf = (patterns) => new RegExp(patterns.map(({ source }) => source).join('|'));

/** The error for the things that cannot be used, if there are any. */
export function faultAmong(things) {
  skipUnless(things.every(({ isRetired }) => !isRetired));
  const faults = things.map(({ fault }) => fault).filter(Boolean);
  return faults.length > 0 ? anyOf(faults) : undefined;
}

/** A kernel sees a boolean item as 0 or 1. */
const asKernelSees = (value) =>
  isArray(value) ? rowsOf(value.type === 'booleans' ? { ...value, type: 'Array' } : value) : value;

function run({ definition, settings, constants, args }) {
  const [x, y = 1, z = 1] = settings.output;
  const strayIndices = new Set();
  const self = {
    settings,
    cells: nested(settings.output.toReversed(), () => 0),
    output: { x, y, z },
    constants: mapValues(constants, asKernelSees),
    read(list, index) {
      if (!(index in list)) strayIndices.add(index);
      return list[index] ?? 0;
    },
  };
  const given = args.map(asKernelSees);
  const value = nested(settings.output.toReversed(), (...at) => {
    const [x, y = 0, z = 0] = at.reverse();
    self.thread = { x, y, z };
    const cell = definition.model.apply(self, given);
    if (definition.readsCells) (at.length > 1 ? self.cells[y] : self.cells)[x] = cell;
    return cell;
  });
  if (settings.checkBounds && strayIndices.size > 0)
    return {
      error: new RegExp(`Index (${[...strayIndices].join('|')}) is out of bounds`),
      isRunTimeFault: true,
    };
  skipUnless(value.flat(3).every(isSmall));
  return { value };
}

export function errorOfCount({ required, takes }, { length }) {
  if (length < required) return /not enough arguments/;
  return length > takes.length ? /too many arguments/ : undefined;
}

/** The expectation for `{ definition, settings, constants, args }`, whose values are as `now()` gives them. */
export function predict(call) {
  const { definition, args } = call;

  const wrongCount = errorOfCount(definition, args);
  if (wrongCount) return { error: wrongCount };

  const flaws = args.filter((value) => value?.flaw).map(({ flaw }) => FLAWS[flaw].error);
  if (flaws.length > 0) {
    // A read out of range may be met before a flaw in another argument is.
    const errors = call.settings.checkBounds ? [...flaws, /out of bounds/] : flaws;
    return { ...(definition.readsNoItems && run(call)), error: anyOf(errors) };
  }
  // The manual lets `null` be refused, by the name of its parameter.
  return args.includes(null) ? { ...run(call), error: /'[ab]'/ } : run(call);
}
