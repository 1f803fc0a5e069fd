// Sorting, counting, choosing, mapping and joining, of whatever views a sequence has.
import * as plain from '../../cases/support/array-algorithms.js';
import { times } from '../../cases/support/array-model.js';
import { arrayThing, cellsOf, noteWrite } from '../device-arrays.js';
import { isSmall } from '../model.js';
import { ask } from '../promises.js';
import { skipUnless } from '../world.js';
import { arrayOfShape, drawDeviceArray } from './views.js';

const BINS = 4;
const toBin = (value) => Math.abs(Math.trunc(value)) % BINS;

/** Each gives the library's new array, and the model's `type`, `shape` and `items` of it. */
const DERIVATIONS = {
  toSorted: ({ real, type, shape, items, length }) => [
    real.toSorted(),
    type,
    shape,
    plain.toSorted(items, length),
  ],
  argsort: ({ real, shape, items, length }) => [real.argsort(), 'int', shape, plain.argsort(items, length)],
  topk({ real, type, shape, items, length }) {
    const k = Math.ceil(length / 2);
    return [real.topk(k).value, type, shape.with(-1, k), plain.topk(items, length, k).value];
  },
  'map with its first row'({ gpu, real, shape, items, length }) {
    const first = real.slice(...shape.slice(0, -1).map(() => 0));
    return [
      gpu.map('(a, b) => a - b', real, first),
      'float',
      shape,
      items.map((item, i) => item - items[i % length]),
    ];
  },
  bincount({ gpu, real, type, items }) {
    const keys = gpu.map(`(v) => Math.abs(Math.trunc(v)) % ${BINS}`, real, { cellType: 'int' });
    return [keys.bincount(BINS, real), type, [BINS], plain.bincount(items.map(toBin), BINS, items)];
  },
  'reshape and cumsum': ({ real, type, items }) => [
    real.reshape(-1).cumsum(),
    type,
    [items.length],
    items.map((_, i) => items.slice(0, i + 1).reduce(plain.JOINS.add)),
  ],
};

/** Small numbers add up alike in any order, and on WebGL1. */
function smallArray(world, { name, shape }) {
  const array = arrayOfShape(world, name, shape);
  const { items } = array.now();
  skipUnless(items.every((item) => isSmall(item) && Math.abs(item) < 1000 && Number.isInteger(16 * item)));
  return { array, items };
}

export default {
  derive: {
    weight: 5,
    draw: (world, random) => ({
      ...drawDeviceArray(world, random),
      how: random.pick(Object.keys(DERIVATIONS)),
      as: world.newName(random, 'device'),
    }),
    describe: ({ as, name, how }) => `${as} = the ${how} of ${name}`,
    run(world, step) {
      const { array, items: given } = smallArray(world, step);
      const source = {
        gpu: world.gpu,
        real: array.real,
        type: array.storage.type,
        shape: step.shape,
        items: given,
        length: step.shape.at(-1),
      };
      const [real, type, shape, items] = DERIVATIONS[step.how](source);
      world.set(step.as, arrayThing(world, real, { type, shape, items }));
    },
  },

  filter: {
    weight: 1,
    draw: drawDeviceArray,
    describe: ({ name }) => `${name}.filter((v) => v > 1), and a read of that`,
    run(world, step) {
      const { array, items } = smallArray(world, step);
      const kept = async () => (await array.real.filter('(v) => v > 1')).read();
      return ask(
        world,
        'the cells that a filter keeps',
        kept,
        { value: items.filter((item) => item > 1) },
        { isAsync: true },
      );
    },
  },

  fill: {
    weight: 1.5,
    draw: (world, random) => ({ ...drawDeviceArray(world, random), value: random.between(0, 9) + 0.5 }),
    describe: ({ name, value }) => `${name}.fill(${value})`,
    run(world, { name, shape, value }) {
      const array = arrayOfShape(world, name, shape);
      const { isMirrored } = array.storage;
      array.real.fill(value);
      noteWrite(
        array,
        cellsOf(shape),
        cellsOf(shape).map(() => value),
      );
      array.storage.isMirrored = isMirrored;
    },
  },

  accumulate: {
    weight: 3,
    draw(world, random) {
      const step = drawDeviceArray(world, random);
      const cells = times(random.between(1, 9), () => random.pick(cellsOf(step.shape)));
      return {
        ...step,
        cells,
        values: cells.map(() => random.between(0, 9)),
        combine: random.pick(Object.keys(plain.JOINS)),
        onDevice: random.chance(0.5),
      };
    },
    describe: ({ name, cells, values, combine, onDevice }) =>
      `${values} are joined by ${combine} to ${name} at ${JSON.stringify(cells)}${onDevice ? ', as device arrays' : ''}`,
    run(world, step) {
      const { array } = smallArray(world, step);
      const { shape, cells, values, combine, onDevice } = step;
      const lists = shape.map((_, axis) => cells.map((at) => at[axis]));
      const at = onDevice ? lists.map((list) => world.gpu.map('(v) => v', list)) : lists;
      const copy = world.gpu.createKernel('function (v) { return v[this.thread.x]; }');
      cells.forEach((cell, i) =>
        noteWrite(array, [cell], [plain.JOINS[combine](array.model.get(...cell), values[i])]),
      );
      const start = () => copy.into(array.real, { at, combine })(values);
      return ask(
        world,
        'whether a writer returns its target',
        start,
        { value: true },
        { view: (result) => result === array.real },
      );
    },
  },
};
