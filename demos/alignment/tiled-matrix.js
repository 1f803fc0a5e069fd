// A score matrix that is computed a tile at a time. Only the tiles' borders are kept, from which any tile can
// be computed again. Between tiles, the page can paint and the user can cancel.
import { MOVES } from './kernels.js';
import { borderScore } from './scoring.js';

const LONGEST_SIDE = 1024;

/** The components of a cell of `fillTile`. */
const [SCORE, ACROSS, DOWN, BEST] = [0, 1, 2, 3];

/** The side that cuts `length` into the fewest tiles, and leaves the least over in the last. */
const evenSide = (length, longest) => Math.ceil(length / Math.ceil(length / longest));

/** All tiles have one size, so that one pipeline serves them. No cell within the matrix reads one beyond it. */
function paddedPart(codes, start, length) {
  const part = new Uint8Array(length);
  part.set(codes.subarray(start, start + length));
  return part;
}

/** A stretch of the matrix's first row or column. No gap runs into it, so its gap scores never win. */
function outerBorder(scoring, start, length) {
  const scores = new Int32Array(length + 1).map((_, i) => borderScore(scoring, start + i));
  return [scores, scores.map((score) => score - scoring.open)];
}

export class TiledMatrix {
  /** By row and column, if they are kept: `{ y, x, top, side }`, where y and x are the corner's place. */
  #tiles = [];
  #score;
  #lastMoves;

  /** `a` runs down and `b` across, both as codes. */
  constructor(engine, a, b, longestSide = LONGEST_SIDE) {
    Object.assign(this, { engine, a, b });
    this.tileHeight = evenSide(a.length, longestSide);
    this.tileWidth = evenSide(b.length, longestSide);
  }

  /**
   * Gives the alignment's score, and the tile in which it ends. `picture`, if given, is sent the scores that it
   * asks for. `pause(fraction)` is awaited after each tile, and may throw to cancel.
   */
  async fill({ keepsTiles, picture, pause }) {
    const { a, b, tileHeight, tileWidth } = this;
    const { scoring } = this.engine;
    const count = Math.ceil(a.length / tileHeight) * Math.ceil(b.length / tileWidth);
    const tops = [];
    let end;
    let done = 0;
    for (let y = 0; y < a.length; y += tileHeight) {
      const row = [];
      let side = outerBorder(scoring, y, tileHeight);
      for (let x = 0, column = 0; x < b.length; x += tileWidth, column++) {
        const tile = { y, x, top: tops[column] ?? outerBorder(scoring, x, tileWidth), side };
        const { bottom, right, score } = await this.#digest(tile, picture);
        [tops[column], side] = [bottom, right];
        if (!end || !scoring.isLocal || score > end.score) end = { score, tile };
        if (keepsTiles) row.push(tile);
        await pause?.(++done / count);
      }
      this.#tiles.push(row);
    }
    this.#score = end.score;
    return end;
  }

  /** The row and column of the tile's first cell that has the alignment's score. */
  async peakOf(tile) {
    const [height, width] = this.#sizeWithin(tile);
    const moves = await this.#movesOf(tile);
    for (let i = 0; i < height; i++) {
      for (let j = 0; j < width; j++) if (moves[i][j] & MOVES.PEAK) return [tile.y + i + 1, tile.x + j + 1];
    }
    throw new Error('A tile gave other scores the second time. Try another backend.');
  }

  /** The `moves` of the tile that holds the cell `i`, `j`, and its corner `y`, `x`. */
  async movesAround(i, j) {
    const tile = this.#tiles[Math.floor((i - 1) / this.tileHeight)][Math.floor((j - 1) / this.tileWidth)];
    return { y: tile.y, x: tile.x, moves: await this.#movesOf(tile) };
  }

  /** A local alignment's traceback starts in the tile that was just searched for its peak. */
  #movesOf(tile) {
    if (this.#lastMoves?.tile !== tile)
      this.#lastMoves = { tile, moves: this.engine.movesOfTile(this.#withLetters(tile), this.#score) };
    return this.#lastMoves.moves;
  }

  #withLetters({ y, x, top, side }) {
    return { a: paddedPart(this.a, y, this.tileHeight), b: paddedPart(this.b, x, this.tileWidth), top, side };
  }

  /** A tile's height and width, less its padding. */
  #sizeWithin({ y, x }) {
    return [Math.min(this.tileHeight, this.a.length - y), Math.min(this.tileWidth, this.b.length - x)];
  }

  /** Computes a tile, and reads back only its last row, its last column and the picture's samples. */
  async #digest(tile, picture) {
    const { tileHeight, tileWidth } = this;
    const [height, width] = this.#sizeWithin(tile);
    const [rightStart, samplesStart] = [tileWidth + 1, tileWidth + tileHeight + 2];
    const rows = new Int32Array(samplesStart + (picture?.mostIn(tileHeight, tileWidth) ?? 0));
    const columns = new Int32Array(rows.length);
    rows.fill(height, 0, rightStart);
    for (let x = 0; x <= tileWidth; x++) columns[x] = x;
    for (let y = 0; y <= tileHeight; y++) rows[rightStart + y] = y;
    columns.fill(width, rightStart, samplesStart);
    const samples = picture?.placesIn(tile.y, tile.x, height, width);
    rows.set(samples?.rows ?? [], samplesStart);
    columns.set(samples?.columns ?? [], samplesStart);

    const picked = await this.engine.pickFromTile(this.#withLetters(tile), rows, columns);
    const border = (gap, start, end) =>
      [SCORE, gap].map((part) => new Int32Array(picked[part].subarray(start, end)));
    picture?.record(samples, picked[SCORE].subarray(samplesStart));
    return {
      bottom: border(DOWN, 0, rightStart),
      right: border(ACROSS, rightStart, samplesStart),
      score: picked[this.engine.scoring.isLocal ? BEST : SCORE][width],
    };
  }
}
