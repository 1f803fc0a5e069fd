// A WebGL context that is lost and then restored, or a WebGPU device that is lost.
import { contextSwitch } from '../../cases/support/webgl.js';
import { isOpen, loseDevice, openDevice, witnessOn } from '../device.js';
import { valuesWithoutFailedWrites } from '../device-arrays.js';
import { ask, settle } from '../promises.js';
import { skipUnless } from '../world.js';

const LOST = /lost/;

/** A promise in flight may have had its answer already. */
function settleAfterLoss(world) {
  for (const promise of world.pending) {
    const { error = LOST } = promise.expectation;
    promise.expectation = { ...promise.expectation, error: new RegExp(`${error.source}|${LOST.source}`) };
  }
  return settle(world);
}

async function loseWebGL(world) {
  const witness = witnessOn(world.gpu);
  const { lose, restore } = contextSwitch(witness.canvas.getContext(world.mode));
  await lose();
  ask(world, 'a call while the context is lost', witness, { error: LOST });
  await settleAfterLoss(world);
  await restore();
}

/** The next device is left for a later step to open, so that several calls may be waiting for it. */
async function loseWebGPU(world) {
  if (!isOpen(world.gpu)) await openDevice(world.gpu);
  ask(world, 'a call just before the loss', witnessOn(world.gpu), { error: LOST }, { inFlight: true });
  await loseDevice(world.gpu);
  await settleAfterLoss(world);
}

/** Some steps refresh a mirror on the side, so an array that a kernel wrote may come back or may not. */
function judgeUnmirrored(world, storage) {
  const value = valuesWithoutFailedWrites(storage);
  const read = () => storage.whole.real.toArray();
  if (value) ask(world, 'a device array after a loss', read, { value, error: LOST }, { inFlight: true });
  storage.isRetired = true;
}

export default {
  'lose-context': {
    weight: 3,
    draw: (world) => (skipUnless(world.isGPU), { isDevice: world.isWebGPU }),
    describe: ({ isDevice }) =>
      isDevice
        ? 'the device is destroyed while a call is in flight, and the promises in flight are awaited'
        : 'the context is lost, a call fails, and the context is restored',
    async run(world) {
      skipUnless(world.abandoned.length === 0);
      await (world.isWebGPU ? loseWebGPU(world) : loseWebGL(world));

      for (const texture of world.textures) texture.fault ??= LOST;
      for (const storage of world.storages)
        if (!storage.isMirrored && !storage.isDeleted && !storage.isRetired) judgeUnmirrored(world, storage);
    },
  },
};
