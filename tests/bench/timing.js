// The clock. Nothing here knows what it times.

/** A browser's clock may tick only once a millisecond, so a short job is repeated for this long. */
export const SHORTEST_SAMPLE_MS = 20;
// Engines compile hot JavaScript and WebAssembly a second time, and libraries fill their pools.
const WARM_UP = { ms: 200, samples: 4 };

export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];
export const letPagePaint = () => new Promise((resolve) => setTimeout(resolve));

/** The milliseconds that `calls` calls of `run` take. */
export async function sample(run, calls = 1) {
  const start = performance.now();
  let elapsed = 0;
  let repeats = 0;
  for (; elapsed < SHORTEST_SAMPLE_MS; repeats++) {
    for (let call = 0; call < calls; call++) {
      const result = run();
      if (result instanceof Promise) await result;
    }
    elapsed = performance.now() - start;
  }
  await letPagePaint();
  return elapsed / repeats;
}

/** Brings `run` up to speed, and returns its best time meanwhile. */
export async function warmUp(run, calls) {
  const start = performance.now();
  const times = [];
  do times.push(await sample(run, calls));
  while (times.length < WARM_UP.samples && performance.now() - start < WARM_UP.ms);
  return Math.min(...times);
}
