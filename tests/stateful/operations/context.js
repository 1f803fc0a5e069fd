// A WebGL context that is lost, and then restored.
import { contextSwitch } from '../../cases/support/webgl.js';
import { judge, outcomeOf } from '../judge.js';
import { settle } from '../promises.js';
import { skipUnless } from '../world.js';

const LOST = /lost/;

/** Some steps refresh a mirror on the side, so an array that a kernel wrote may come back or may not. */
function judgeUnmirrored(storage) {
  const { real, model } = storage.whole;
  const outcome = outcomeOf(() => real.toArray());
  judge('a device array after a lost context', outcome, { value: model.toArray(), error: LOST });
  storage.isRetired = true;
}

export default {
  'lose-context': {
    weight: 3,
    draw: (world) => (skipUnless(world.isWebGL), {}),
    describe: () => 'the context is lost, a call fails, and the context is restored',
    async run(world) {
      skipUnless(world.abandoned.length === 0);
      const witness = world.gpu.createKernel('function () { return 1; }', { output: [1] });
      const { lose, restore } = contextSwitch(witness.canvas.getContext(world.mode));
      await lose();
      judge('a call while the context is lost', outcomeOf(witness), { error: LOST });
      // A promise in flight may have had its answer already.
      for (const promise of world.pending) {
        const { error = LOST } = promise.expectation;
        promise.expectation = { ...promise.expectation, error: new RegExp(`${error.source}|${LOST.source}`) };
      }
      await settle(world);
      await restore();

      for (const texture of world.textures) texture.fault ??= LOST;
      for (const storage of world.storages)
        if (!storage.isMirrored && !storage.isDeleted && !storage.isRetired) judgeUnmirrored(storage);
    },
  },
};
