// The same scores by plain loops, for comparison.
import { borderScore, codesOf } from './scoring.js';

const CELLS_BETWEEN_PAUSES = 2 ** 20;

/** Turns `scores` and `gaps` into the next row of the matrix, which starts with `first`. Gives its best score. */
function nextRow(scores, gaps, first, pairScores, b, { open, extend, isLocal }) {
  let corner = scores[0];
  let score = (scores[0] = first);
  let across = score - open;
  let best = 0;
  for (let j = 1; j <= b.length; j++) {
    const down = Math.max(scores[j] - open, gaps[j] - extend);
    across = Math.max(score - open, across - extend);
    score = Math.max(corner + pairScores[b[j - 1]], across, down);
    if (isLocal && score < 0) score = 0;
    if (score > best) best = score;
    corner = scores[j];
    scores[j] = score;
    gaps[j] = down;
  }
  return best;
}

/** What `search` gives, for the same arguments but a scoring in place of the engine. */
export async function searchInJavaScript(scoring, queryLetters, subjects, { pause } = {}) {
  const query = codesOf(queryLetters);
  const total = query.length * subjects.reduce((sum, { length }) => sum + length, 0);
  const results = new Float64Array(subjects.length);
  let done = 0;
  let lastPause = 0;
  for (const [index, letters] of subjects.entries()) {
    const b = codesOf(letters);
    const scores = new Int32Array(b.length + 1).map((_, j) => borderScore(scoring, j));
    const gaps = scores.map((score) => score - scoring.open);
    let best = 0;
    for (let i = 0; i < query.length; i++) {
      const first = borderScore(scoring, i + 1);
      best = Math.max(best, nextRow(scores, gaps, first, scoring.table[query[i]], b, scoring));
      done += b.length;
      if (done - lastPause < CELLS_BETWEEN_PAUSES) continue;
      lastPause = done;
      await pause?.(done / total);
    }
    results[index] = (scoring.isLocal ? best : scores[b.length]) / scoring.scale;
  }
  return results;
}
