// What a step passes as an argument or a constant: `{ scalar }`, a new `{ array }`, or the `{ name }` of a thing.
//
// Resolved, each is `{ real, now() }`. `now` gives the scalar, or describes the items as host-arrays.js does. One
// that cannot be used has the pattern of the error as `fault`.
import { callersValue, describeArray, drawArray, drawItems, FLAWS, scribbleOn } from './host-arrays.js';
import { skipUnless } from './world.js';

const RANKS = { list: [1], longList: [1], hostList: [1], matrix: [2], array: [1, 2] };
const LENGTHS = [1, 2, 2, 3, 3, 4, 4, 5, 8, 9, 17];

/** On both sides of 256, the most that a local array of a run-time length holds. */
const LONG_LENGTHS = [3, 5, 256, 280, 300];

export const drawShape = (random, rank) =>
  rank === 1 ? [random.pick(LENGTHS)] : Array.from({ length: rank }, () => random.between(1, 5));

function drawScalar(world, random, kind) {
  const isOptional = kind === 'optional';
  return random.weighted([
    [4, random.between(-3, 4)],
    [3, random.between(-5, 7) / 2],
    [1, random.chance(0.5)],
    [isOptional ? 3 : 0, undefined],
    [isOptional && world.allows('null') ? 2 : 0, null],
  ]);
}

/** Whether a parameter of this kind can take the thing. The manual does not say what `slice` makes of the rest. */
const fits = (kind, { shape, isVector, isPlainHost }) =>
  RANKS[kind].includes(shape.length) && !isVector && (kind !== 'hostList' || isPlainHost);

export function drawOperand(world, random, kind, chanceOfName = 0.45) {
  if (!RANKS[kind]) return { scalar: drawScalar(world, random, kind) };
  const names = ['host', 'texture', 'device'].flatMap((of) => world.names(of, (thing) => fits(kind, thing)));
  if (names.length > 0 && random.chance(chanceOfName)) return { name: random.pick(names) };
  const shape =
    kind === 'longList' ? [random.pick(LONG_LENGTHS)] : drawShape(random, random.pick(RANKS[kind]));
  const array = drawArray(world, random, shape);
  return { array: kind === 'hostList' ? { ...array, isInput: false } : array };
}

/** The same sizes and kinds with other items: the call that a runtime is most tempted to cut short. */
export function drawAlike(random, operand) {
  const { array } = operand;
  return array ? { array: { ...array, items: drawItems(random, array.type, array.shape) } } : operand;
}

export function drawFlawed(world, random, { array }) {
  const flaws = Object.keys(FLAWS).filter(
    (flaw) => world.allows(flaw) && FLAWS[flaw].rank <= array?.shape.length,
  );
  skipUnless(flaws.length > 0);
  return { array: { type: 'Array', shape: array.shape, items: array.items, flaw: random.pick(flaws) } };
}

/** An array of the caller's. Its `array` follows what the caller writes. */
export function hostThing(world, given) {
  const array = { ...given, items: [...given.items] };
  return {
    array,
    shape: array.shape,
    isPlainHost: !array.isInput,
    real: callersValue(world, array),
    now: () => ({ ...array, items: [...array.items] }),
  };
}

/** The thing as it is now, whatever becomes of it. */
export function frozen(thing) {
  const value = thing.now();
  return { now: () => value };
}

export function resolve(world, operand, kind) {
  if ('scalar' in operand) {
    skipUnless(!RANKS[kind] && (kind !== 'scalar' || operand.scalar != null));
    return { real: operand.scalar, now: () => operand.scalar };
  }
  const thing = operand.name ? world.get(operand.name) : { ...hostThing(world, operand.array), isNew: true };
  skipUnless(RANKS[kind] && fits(kind, thing));
  return thing;
}

/** One argument too many is a scalar. */
export const resolveArguments = (world, { takes }, operands) =>
  operands.map((operand, i) => resolve(world, operand, takes[i] ?? 'scalar'));

/** Calls `callable`, and at once spoils the arrays that were made for this call. */
export function callWith(callable, args) {
  try {
    return callable(...args.map(({ real }) => real));
  } finally {
    for (const { real, isNew } of args) if (isNew) scribbleOn(real);
  }
}

export const describeOperand = ({ name, array, scalar }) =>
  name ?? (array ? describeArray(array) : String(scalar));

export const describeOperands = (operands) => operands.map(describeOperand).join(', ');
