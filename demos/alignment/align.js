// Pairwise alignment on device arrays: Needleman–Wunsch (global) and Smith–Waterman (local), with linear gaps.
// A cell needs its neighbours above and to the left, so the cells of one anti-diagonal are computed together.

export function scoreCell(score, rows, columns, a, b, match, mismatch, gap, isLocal) {
  const i = rows[this.thread.x];
  const j = columns[this.thread.x];
  const paired = score[i - 1][j - 1] + (a[i - 1] === b[j - 1] ? match : mismatch);
  const best = Math.max(paired, score[i - 1][j] + gap, score[i][j - 1] + gap);
  return isLocal ? Math.max(best, 0) : best;
}

function gapsSoFar(gap) {
  return this.thread.x * gap;
}

export const codesOf = (letters) => Uint8Array.from(letters, (letter) => letter.charCodeAt(0));

export class Aligner {
  constructor(gpu) {
    this.gpu = gpu;
    this.cell = gpu.createKernel(scoreCell, { dynamicOutput: true, dynamicArguments: true });
    this.border = gpu.createKernel(gapsSoFar, { dynamicOutput: true });
  }

  /**
   * Aligns two strings. `scoring` is `{ match, mismatch, gap, isLocal }`. `pause(fraction, matrix)` is awaited after
   * each diagonal, and may throw to cancel. The caller deletes the result's `matrix`.
   */
  async align(a, b, scoring, pause) {
    // Floats hold these sums exactly. On WebGL1 an int array would have each diagonal checked, by a readback.
    const matrix = this.gpu.deviceArray('float', a.length + 1, b.length + 1);
    try {
      for (const fraction of this.fill(matrix, a, b, scoring)) await pause?.(fraction, matrix);
      const end = scoring.isLocal ? matrix.argmax().coordinates : [a.length, b.length];
      return { matrix, score: matrix.get(...end), ...traceBack(matrix, end, a, b, scoring) };
    } catch (error) {
      matrix.delete();
      throw error;
    }
  }

  /** Nothing is uploaded or read back between diagonals. It yields the fraction that is done. */
  *fill(matrix, a, b, { match, mismatch, gap, isLocal }) {
    const counting = Int32Array.from({ length: Math.max(a.length, b.length) + 1 }, (_, i) => i);
    const inputs = [counting, codesOf(a), codesOf(b)].map((data) => this.gpu.deviceArrayFrom(data));
    const [indices, ...letters] = inputs;
    try {
      if (!isLocal) {
        this.border.into(matrix[0])(gap);
        this.border.into(matrix.transpose()[0])(gap);
      }
      for (let sum = 2; sum <= a.length + b.length; sum++) {
        const top = Math.max(1, sum - b.length);
        const end = Math.min(a.length + 1, sum);
        const at = [indices.slice([top, end]), indices.slice([sum - top, sum - end, -1])];
        this.cell.into(matrix, { at })(matrix, ...at, ...letters, match, mismatch, gap, isLocal);
        yield sum / (a.length + b.length);
      }
    } finally {
      for (const input of inputs) input.delete();
    }
  }
}

/** Walks from `[i, j]` to the alignment's start. The first `get` reads the matrix back, and the rest are free. */
function traceBack(matrix, [i, j], a, b, { match, mismatch, gap, isLocal }) {
  const path = [[i, j]];
  let first = '';
  let second = '';
  while (isLocal ? matrix.get(i, j) > 0 : i + j > 0) {
    const pair = a[i - 1] === b[j - 1] ? match : mismatch;
    const paired = i > 0 && j > 0 ? matrix.get(i - 1, j - 1) + pair : -Infinity;
    const above = i > 0 ? matrix.get(i - 1, j) + gap : -Infinity;
    const left = j > 0 ? matrix.get(i, j - 1) + gap : -Infinity;
    const isPair = paired >= Math.max(above, left);
    first = (isPair || above >= left ? a[--i] : '-') + first;
    second = (isPair || above < left ? b[--j] : '-') + second;
    path.push([i, j]);
  }
  return { first, second, path: path.reverse() };
}
