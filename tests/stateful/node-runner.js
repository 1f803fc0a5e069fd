// Runs sequences in this process.
import GPU from 'lockstep-gpu';
import { checkSeed } from './check-seed.js';
import { abandonedPromises } from './promises.js';

export function open() {
  let strayRejection;
  process.on('unhandledRejection', (error, promise) => {
    if (!abandonedPromises.has(promise)) strayRejection ??= String(error);
  });
  return {
    async check(options) {
      const { operations, failure } = await checkSeed({ GPU, ...options });
      const stray =
        strayRejection && `seed ${options.seed}: a rejection that no caller could handle: ${strayRejection}`;
      strayRejection = undefined;
      return { operations, failure: failure ?? stray };
    },
  };
}
