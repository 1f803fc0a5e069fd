// Scores one query against many sequences.
import { checkExactness, codesOf } from './scoring.js';
import { TiledMatrix } from './tiled-matrix.js';

/**
 * A thread takes a whole pair if the query fits its local arrays, and the pair is done soon enough for Cancel
 * and for a driver's watchdog. `fewestThreads` fill the SIMD lanes, or a part of a card.
 */
const CPU = { longestQuery: 8192, cellsInThread: 2 ** 23, fewestThreads: 16 };
const CARD = { longestQuery: 2048, cellsInThread: 2 ** 20, fewestThreads: 128 };

/** Batches grow until one takes this many milliseconds. */
const BATCH_MS = 50;

/** Mesa's drivers stop a thread after 65,535 turns of its loops. Lockstep says so, and this gives undefined. */
async function scoreBatch(engine, query, rows) {
  try {
    return await engine.scoreSubjects(query, rows);
  } catch (error) {
    if (!error.message.includes('ended a loop early')) throw error;
  }
}

/** The score of each of the strings `subjects`. `pause(fraction)` is awaited now and then, and may throw. */
export async function search(engine, queryLetters, subjects, { pause } = {}) {
  const { scoring } = engine;
  const { longestQuery, cellsInThread, fewestThreads } = engine.isOnCpu ? CPU : CARD;
  const query = codesOf(queryLetters);
  const lengthOf = (index) => subjects[index].length;
  const lettersIn = (indices) => indices.reduce((sum, index) => sum + lengthOf(index), 0);
  // Threads that run side by side wait for the longest, so like lengths go together.
  const order = [...subjects.keys()].sort((i, j) => lengthOf(i) - lengthOf(j));
  checkExactness(scoring, query.length, lengthOf(order.at(-1)));
  const fitsThread = (index) =>
    query.length <= longestQuery && query.length * lengthOf(index) <= cellsInThread;
  const short = order.filter(fitsThread);

  const scores = new Float64Array(subjects.length);
  const total = lettersIn(order);
  let done = 0;
  let scored = 0;
  for (let threads = fewestThreads; scored < short.length;) {
    const began = performance.now();
    const batch = short.slice(scored, scored + threads);
    const rows = batch.map((index) => codesOf(subjects[index]));
    const results = await scoreBatch(engine, query, rows);
    if (!results) break;
    scored += batch.length;
    batch.forEach((index, i) => (scores[index] = results[i] / scoring.scale));
    const ms = performance.now() - began;
    if (ms < BATCH_MS) threads *= 2;
    else if (ms > 4 * BATCH_MS) threads = Math.max(fewestThreads, threads / 2);
    done += lettersIn(batch);
    await pause?.(done / total);
  }
  // What no thread can take goes a pair at a time.
  for (const index of order.slice(scored)) {
    const matrix = new TiledMatrix(engine, query, codesOf(subjects[index]));
    const { score } = await matrix.fill({
      pause: (part) => pause?.((done + part * lengthOf(index)) / total),
    });
    scores[index] = score / scoring.scale;
    done += lengthOf(index);
  }
  return scores;
}

/** The indices of `scores`, the best first. Equals stay in the order of the file. */
export const ranking = (scores) => [...scores.keys()].sort((i, j) => scores[j] - scores[i]);
