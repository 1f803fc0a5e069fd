// Making device arrays and views of them, and deleting them.
import { arrayThing, ROW_TYPES, viewThing } from '../device-arrays.js';
import { callersValue, describeArray, drawItems, scribbleOn } from '../host-arrays.js';
import { isSmall } from '../model.js';
import { drawShape } from '../operands.js';
import { skipUnless } from '../world.js';

export function usableArray(world, name) {
  const array = world.get(name);
  skipUnless(!array.fault);
  return array;
}

/** A step that was drawn for one shape makes no sense for another. */
export function arrayOfShape(world, name, shape) {
  const array = usableArray(world, name);
  skipUnless(`${array.shape}` === `${shape}`);
  return array;
}

export function drawDeviceArray(world, random, fits) {
  const name = world.pick(random, 'device', fits);
  return { name, shape: world.get(name).shape };
}

function drawCut(random, length) {
  const [low, high] = [random.between(0, length - 1), random.between(0, length - 1)].sort((a, b) => a - b);
  const step = random.pick([1, 1, 2]);
  return low > 0 && random.chance(0.3) ? [high, low - 1, -step] : [low, high + 1, step];
}

const drawView = (world, random, fits) => ({
  ...drawDeviceArray(world, random, fits),
  as: world.newName(random, 'device'),
  hasTwin: world.allows('twin-views') && random.chance(0.25),
});

const describeView = (how) => (step) =>
  `${step.as} = ${step.name}${how(step)}${step.hasTwin ? ', and a second such view is made and deleted' : ''}`;

/** `take` makes the same view of the library's array and of the model. */
const makeView = (take) => (world, step) => {
  const { real, model, storage } = arrayOfShape(world, step.name, step.shape);
  world.set(step.as, viewThing(...take(real, model, step), storage));
  if (step.hasTwin) take(real, model, step)[0].delete();
};

const hasRows = ({ shape }) => shape.length > 1;

export default {
  'device-array': {
    weight: 3,
    draw(world, random) {
      const type = random.pick(['float', 'float', 'int', 'uint']);
      const shape = drawShape(random, random.pick([1, 1, 1, 2, 2, 3]));
      const rowType = ROW_TYPES[type];
      const array = random.chance(0.8) && { type: rowType, shape, items: drawItems(random, rowType, shape) };
      return { as: world.newName(random, 'device'), type, shape, order: random.pick(['C', 'C', 'F']), array };
    },
    describe: ({ as, type, shape, order, array }) =>
      array
        ? `${as} = gpu.deviceArrayFrom(${describeArray(array)}, { order: '${order}' })`
        : `${as} = gpu.deviceArray('${type}', ${shape}, '${order}')`,
    run(world, { as, type, shape, order, array }) {
      const data = array && callersValue(world, array);
      const real = data
        ? world.gpu.deviceArrayFrom(data, { order })
        : world.gpu.deviceArray(type, shape, order);
      if (data) scribbleOn(data);
      world.set(as, arrayThing(world, real, { type, shape, items: array.items, isMirrored: true }));
    },
  },

  copy: {
    weight: 1,
    draw: (world, random) => ({
      name: world.pick(random, random.pick(['device', 'texture'])),
      type: random.pick(['float', 'int']),
      as: world.newName(random, 'device'),
    }),
    describe: ({ name, type, as }) => `${as} = gpu.deviceArrayFrom(${name}, { type: '${type}' })`,
    run(world, { name, type, as }) {
      const source = usableArray(world, name);
      const { shape, items } = source.now();
      skipUnless(shape.length <= 3 && !source.isVector && items.every(isSmall));
      world.set(
        as,
        arrayThing(world, world.gpu.deviceArrayFrom(source.real, { type }), { type, shape, items }),
      );
    },
  },

  'slice-view': {
    weight: 2.5,
    draw(world, random) {
      const step = drawView(world, random);
      return { ...step, cuts: step.shape.map((length) => drawCut(random, length)) };
    },
    describe: describeView(({ cuts }) => `.slice(${JSON.stringify(cuts).slice(1, -1)})`),
    run: makeView((real, model, { cuts }) => [real.slice(...cuts), model.slice(cuts)]),
  },

  'row-view': {
    weight: 2,
    draw(world, random) {
      const step = drawView(world, random, hasRows);
      return { ...step, index: random.chance(0.5) ? 0 : random.between(0, step.shape[0] - 1) };
    },
    describe: describeView(({ index }) => `[${index}]`),
    run: makeView((real, model, { index }) => [real[index], model.row(index)]),
  },

  transpose: {
    weight: 1,
    draw: (world, random) => drawView(world, random, hasRows),
    describe: describeView(() => '.transpose()'),
    run: makeView((real, model) => [real.transpose(), model.transpose()]),
  },

  'delete-array': {
    weight: 1,
    draw: (world, random) => ({ name: world.pick(random, 'device') }),
    describe: ({ name }) => `${name}.delete()`,
    run(world, { name }) {
      const array = world.get(name);
      array.real.delete();
      (array === array.storage.whole ? array.storage : array).isDeleted = true;
    },
  },
};
