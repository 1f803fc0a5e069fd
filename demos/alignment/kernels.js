// The kernels: Needleman–Wunsch (global) and Smith–Waterman (local), with Gotoh's affine gaps.
// Their constants are a scoring's `open`, `extend` and `isLocal`.

/**
 * One tile of the score matrix. A cell is [its score, the score if it ends in a gap across, the same down, the
 * best score of the tile so far]. `top` and `side` hold the scores and the gap scores along the tile's border.
 */
export function fillTile(a, b, table, top, side) {
  const { x, y } = this.thread;
  const { open, extend, isLocal } = this.constants;
  if (y === 0) return [top[0][x], 0, top[1][x], 0];
  if (x === 0) return [side[0][y], side[1][y], 0, 0];
  const left = this.cells[y][x - 1];
  const above = this.cells[y - 1][x];
  const across = Math.max(left[0] - open, left[1] - extend);
  const down = Math.max(above[0] - open, above[2] - extend);
  const paired = this.cells[y - 1][x - 1][0] + table[a[y - 1]][b[x - 1]];
  const best = Math.max(paired, across, down);
  const score = isLocal ? Math.max(best, 0) : best;
  return [score, across, down, Math.max(score, left[3], above[3])];
}

/** The cells of a tile at the listed places. Row y of the result has their component y. */
export function pickCells(tile, rows, columns) {
  const { x, y } = this.thread;
  return tile[rows[x]][columns[x]][y];
}

/**
 * The low two bits of a move say where a cell's score came from. The others mark a gap that opens there, and
 * a score that is the whole alignment's.
 */
export const MOVES = { STOP: 0, PAIR: 1, ACROSS: 2, DOWN: 3, OPENS_ACROSS: 4, OPENS_DOWN: 8, PEAK: 16 };

/** The move of each cell of a tile, without its border. `MOVES` are among its constants. */
export function moveInTile(tile, a, b, table, finalScore) {
  const { x, y } = this.thread;
  const { open, isLocal, STOP, PAIR, ACROSS, DOWN, OPENS_ACROSS, OPENS_DOWN, PEAK } = this.constants;
  const cell = tile[y + 1][x + 1];
  let move = cell[0] === cell[1] ? ACROSS : DOWN;
  if (cell[0] === tile[y][x][0] + table[a[y]][b[x]]) move = PAIR;
  if (isLocal && cell[0] === 0) move = STOP;
  if (cell[1] === tile[y + 1][x][0] - open) move += OPENS_ACROSS;
  if (cell[2] === tile[y][x + 1][0] - open) move += OPENS_DOWN;
  if (cell[0] === finalScore) move += PEAK;
  return move;
}

/** The score of the query against one of many sequences. Each thread keeps one column of its own matrix. */
export function scoreSubject(query, subjects, table) {
  const { open, extend, isLocal } = this.constants;
  const subject = subjects[this.thread.x];
  const scores = new Int32Array(query.length);
  const gaps = new Int32Array(query.length);
  for (let i = 0; i < query.length; i++) {
    scores[i] = isLocal ? 0 : -open - i * extend;
    gaps[i] = scores[i] - open;
  }
  let best = 0;
  for (let j = 0; j < subject.length; j++) {
    const letter = subject[j];
    let corner = isLocal || j === 0 ? 0 : -open - (j - 1) * extend;
    let score = isLocal ? 0 : -open - j * extend;
    let down = score - open;
    for (let i = 0; i < query.length; i++) {
      const across = Math.max(scores[i] - open, gaps[i] - extend);
      down = Math.max(score - open, down - extend);
      score = Math.max(corner + table[query[i]][letter], across, down);
      if (isLocal) score = Math.max(score, 0);
      corner = scores[i];
      scores[i] = score;
      gaps[i] = across;
      best = Math.max(best, score);
    }
  }
  return isLocal ? best : scores[query.length - 1];
}
