// Reading and writing device arrays from the host, and reducing them.
import { cellsOf, fillModel, inspectArray, mirroring, refusalIfStale } from '../device-arrays.js';
import { callersValue, countOf, describeArray, drawItem, drawItems, scribbleOn } from '../host-arrays.js';
import { judge, outcomeOf } from '../judge.js';
import { ask, LATER, receive } from '../promises.js';
import { skipUnless } from '../world.js';
import { arrayOfShape, drawDeviceArray } from './views.js';

const firstAt = (line, best) => line.indexOf(best(...line));

const REDUCTIONS = {
  sum: (line) => line.reduce((sum, item) => sum + item),
  min: (line) => Math.min(...line),
  max: (line) => Math.max(...line),
  argmin: (line) => firstAt(line, Math.min),
  argmax: (line) => firstAt(line, Math.max),
};

function drawCell(world, random) {
  const step = drawDeviceArray(world, random);
  return { ...step, at: random.pick(cellsOf(step.shape)) };
}

/** Fractions are cut off on the way into whole cells. A negative one would wrap beyond what WebGL1 holds. */
const sourceTypeFor = (random, { storage }) =>
  storage.type === 'uint' ? 'Uint8Array' : random.pick(['Array', 'Array', 'Float32Array', 'Int16Array']);

const holds = ({ storage }, items) => storage.type !== 'uint' || items.every((item) => item >= 0);

export default {
  'read-array': {
    weight: 3,
    draw: drawDeviceArray,
    describe: ({ name }) => `${name}.toArray()`,
    mayFly: () => true,
    run: (world, { name, inFlight }) => inspectArray(world, world.get(name), inFlight),
  },

  get: {
    weight: 1.5,
    draw: drawCell,
    describe: ({ name, at }) => `${name}.get(${at})`,
    run(world, { name, shape, at }) {
      const { real, model, storage } = arrayOfShape(world, name, shape);
      const expectation = { value: model.get(...at), error: refusalIfStale(world, storage) };
      ask(world, 'a cell of a device array', () => real.get(...at), expectation, { isAsync: false });
      if (!world.isWebGPU) storage.isMirrored = true;
    },
  },

  set: {
    weight: 3,
    draw: (world, random) => ({ ...drawCell(world, random), item: drawItem(random, 'Array') }),
    describe: ({ name, at, item }) => `${name}.set(${at}, ${item})`,
    run(world, { name, shape, at, item }) {
      const array = arrayOfShape(world, name, shape);
      skipUnless(holds(array, [item]));
      array.real.set(...at, item);
      array.model.set(at, item);
    },
  },

  reduce: {
    weight: 2,
    draw(world, random) {
      const step = drawDeviceArray(world, random);
      const method = random.pick([...Object.keys(REDUCTIONS), 'cumsum']);
      const hasAxis = method === 'cumsum' || random.chance(0.5);
      return { ...step, method, axis: hasAxis ? random.between(0, step.shape.length - 1) : undefined };
    },
    describe: ({ name, method, axis }) => `${name}.${method}(${axis ?? ''})`,
    mayFly: () => true,
    run(world, { name, shape, method, axis, inFlight }) {
      const { real, model, now } = arrayOfShape(world, name, shape);
      const reduce = REDUCTIONS[method];
      const partOf = (result) => (method.startsWith('arg') ? result.index : result);
      if (axis === undefined) {
        const value = reduce(now().items);
        return ask(world, 'a reduction', () => real[method](), { value }, { inFlight, view: partOf });
      }
      const array = partOf(real[method](axis));
      const value = reduce ? model.along(axis, reduce) : model.cumsum(axis);
      return ask(world, 'a reduction', () => array.toArray(), { value }, { inFlight });
    },
  },

  read: {
    weight: 2.5,
    draw: (world, random) => ({ ...drawDeviceArray(world, random), hasDestination: random.chance(0.4) }),
    describe: ({ name, hasDestination }) =>
      `${name}.read(${hasDestination ? 'destination' : ''}), left in flight`,
    run(world, { name, hasDestination }) {
      const array = world.get(name);
      skipUnless(!array.fault);
      const { type, items } = array.now();
      const destination = hasDestination ? new globalThis[type](items.length).fill(99) : undefined;
      const read = () =>
        array.real
          .read(destination)
          .then((flat) => [flat.constructor.name, flat === (destination ?? flat), flat]);
      const claim = "read's type of array, whether that is the destination, and its values";
      const accept = world.isWebGPU ? mirroring(array.storage) : undefined;
      receive(world, claim, read, { value: [type, true, items] }, { ...LATER, accept });
    },
  },

  write: {
    weight: 2.5,
    draw(world, random) {
      const step = drawDeviceArray(world, random);
      const type = sourceTypeFor(random, world.get(step.name));
      const extra = random.chance(0.1) ? 1 : 0;
      const shape = extra || random.chance(0.5) ? [countOf(step.shape) + extra] : step.shape;
      return { ...step, source: { type, shape, items: drawItems(random, type, shape) } };
    },
    describe: ({ name, source }) => `${name}.write(${describeArray(source)})`,
    run(world, { name, shape, source }) {
      const array = arrayOfShape(world, name, shape);
      skipUnless(holds(array, source.items));
      const data = callersValue(world, source);
      const outcome = outcomeOf(() => array.real.write(data) === array.real);
      scribbleOn(data);
      const fits = source.items.length === countOf(shape);
      // The refusal of a source of another size gives a number.
      judge('whether write returns its array', outcome, fits ? { value: true } : { error: /\d/ });
      if (fits) fillModel(array.model, source.items);
    },
  },
};
