// Aligns two sequences: the score, and the path that earns it.
import { MOVES } from './kernels.js';
import { ScorePicture } from './score-picture.js';
import { checkExactness, codesOf } from './scoring.js';
import { TiledMatrix } from './tiled-matrix.js';

/** The borders that a traceback needs take 16 bytes for each 1024 cells, which is 56 MB here. */
export const MAX_TRACED_CELLS = 60_000 ** 2;

const { STOP, PAIR, ACROSS, DOWN, OPENS_ACROSS, OPENS_DOWN } = MOVES;
const SOURCE_BITS = 3;

/**
 * Aligns the strings `a` and `b`. Gives the `score`, a `picture` of the matrix, and `end`, which counts the letters
 * of each up to the alignment's end. Up to `maxTracedCells`, it also gives `start`, which counts those before it,
 * and `lines`, the two with their gaps. `pause(fraction)` is awaited now and then, and may throw to cancel.
 */
export async function align(engine, a, b, { pause, tileSide, maxTracedCells = MAX_TRACED_CELLS } = {}) {
  const { scoring } = engine;
  checkExactness(scoring, a.length, b.length);
  const keepsTiles = a.length * b.length <= maxTracedCells;
  const matrix = new TiledMatrix(engine, codesOf(a), codesOf(b), tileSide);
  const picture = new ScorePicture(a.length, b.length);
  const { score, tile } = await matrix.fill({ keepsTiles, picture, pause });
  let end = [a.length, b.length];
  if (scoring.isLocal) end = score > 0 ? await matrix.peakOf(tile) : [0, 0];
  const path = keepsTiles && (await traceBack(matrix, a, b, end, pause));
  return { score: score / scoring.scale, end, picture, ...path };
}

/** Walks from the alignment's end to its start, computing again only the tiles on the way. */
async function traceBack(matrix, a, b, [i, j], pause) {
  const [first, second] = [[], []];
  function step(direction) {
    first.push(direction === ACROSS ? '-' : a[--i]);
    second.push(direction === DOWN ? '-' : b[--j]);
  }

  let direction;
  let isInGap = false;
  while (i > 0 && j > 0 && direction !== STOP) {
    const { y, x, moves } = await matrix.movesAround(i, j);
    while (i > y && j > x) {
      const move = moves[i - y - 1][j - x - 1];
      if (!isInGap) direction = move & SOURCE_BITS;
      if (direction === STOP) break;
      isInGap = direction !== PAIR && !(move & (direction === ACROSS ? OPENS_ACROSS : OPENS_DOWN));
      step(direction);
    }
    await pause?.(1);
  }
  if (!matrix.engine.scoring.isLocal) while (i + j > 0) step(i > 0 ? DOWN : ACROSS);
  return { start: [i, j], lines: [first, second].map((letters) => letters.reverse().join('')) };
}
