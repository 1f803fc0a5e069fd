// The methods of pipeline results.
import { inspectTexture, noteDeleted, textureThing } from '../textures.js';
import { skipUnless } from '../world.js';

const drawTexture = (world, random) => ({ name: world.pick(random, 'texture') });

function usableTexture(world, name) {
  const texture = world.get(name);
  skipUnless(!texture.fault);
  return texture;
}

const zeroed = (value) => (Array.isArray(value) ? value.map(zeroed) : 0);

export default {
  'read-texture': {
    weight: 4,
    draw: drawTexture,
    describe: ({ name }) => `${name}.toArray()`,
    mayFly: () => true,
    run: (world, { name, inFlight }) => inspectTexture(world, world.get(name), inFlight),
  },

  clone: {
    weight: 3,
    draw: (world, random) => ({ ...drawTexture(world, random), as: world.newName(random, 'texture') }),
    describe: ({ name, as }) => `${as} = ${name}.clone()`,
    run(world, { name, as }) {
      const { real, value, isVector } = usableTexture(world, name);
      world.set(as, textureThing(world, real.clone(), value, isVector));
    },
  },

  clear: {
    weight: 1.5,
    draw: drawTexture,
    describe: ({ name }) => `${name}.clear()`,
    run(world, { name }) {
      const texture = usableTexture(world, name);
      texture.real.clear();
      texture.value = zeroed(texture.value);
    },
  },

  'delete-texture': {
    weight: 1,
    draw: drawTexture,
    describe: ({ name }) => `${name}.delete()`,
    run(world, { name }) {
      const texture = world.get(name);
      texture.real.delete();
      noteDeleted(world, texture);
    },
  },
};
