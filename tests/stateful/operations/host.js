// What the caller does with arrays and objects of its own.
import { countOf, describeArray, drawArray, drawItem, scribbleOn, writeItem } from '../host-arrays.js';
import { drawShape, hostThing } from '../operands.js';
import { skipUnless } from '../world.js';

const mayHaveCopied = (kernel, thing) =>
  kernel.copying === 'unsure' && Object.values(kernel.constants).includes(thing);

const hasCopied = ({ definition, copying, givenConstants }) =>
  definition.constants && givenConstants && copying === 'done';

export default {
  'host-array': {
    weight: 1.5,
    draw: (world, random) => ({
      as: world.newName(random, 'host'),
      array: drawArray(world, random, drawShape(random, random.pick([1, 1, 1, 2]))),
    }),
    describe: ({ as, array }) => `${as} = ${describeArray(array)}`,
    run: (world, { as, array }) => world.set(as, hostThing(world, array)),
  },

  mutate: {
    weight: 4,
    draw(world, random) {
      const name = world.pick(random, 'host');
      const { type, shape } = world.get(name).array;
      const position = random.chance(0.5) ? 0 : random.between(0, countOf(shape) - 1);
      return { name, type, position, item: drawItem(random, type) };
    },
    describe: ({ name, position, item }) => `item ${position} of ${name} becomes ${item}`,
    run(world, { name, type, position, item }) {
      const thing = world.get(name);
      const { array, real } = thing;
      skipUnless(array.type === type && position < array.items.length);
      skipUnless(!world.all('kernel').some((kernel) => mayHaveCopied(kernel, thing)));
      array.items[position] = item;
      writeItem(real, array, position, item);
    },
  },

  'mutate-constants': {
    weight: 3,
    draw: (world, random) => ({ kernel: world.pick(random, 'kernel', hasCopied) }),
    describe: ({ kernel }) => `the object that ${kernel} took its constants from gets other values`,
    run(world, { kernel: name }) {
      const kernel = world.get(name);
      skipUnless(hasCopied(kernel));
      for (const real of kernel.unnamedConstants) scribbleOn(real);
      kernel.givenConstants.k = 99;
      // A pipeline result is left in its place, from where each call takes it.
      if (kernel.unnamedConstants.includes(kernel.givenConstants.w)) kernel.givenConstants.w = [99];
    },
  },
};
