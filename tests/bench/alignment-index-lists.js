// A global alignment without a recurrence: each anti-diagonal is one scatter into a device array.

function scoreCell(score, rows, columns, a, b) {
  const { match, mismatch, gap } = this.constants;
  const i = rows[this.thread.x];
  const j = columns[this.thread.x];
  const paired = score[i - 1][j - 1] + (a[i - 1] === b[j - 1] ? match : mismatch);
  return Math.max(paired, score[i - 1][j] - gap, score[i][j - 1] - gap);
}

function gapsSoFar() {
  return -this.thread.x * this.constants.gap;
}

/** Gives a function from two lists of codes to the rows of their matrix. Only the end is read back. */
export function byIndexLists(gpu, constants) {
  const cell = gpu.createKernel(scoreCell, { constants, dynamicOutput: true, dynamicArguments: true });
  const border = gpu.createKernel(gapsSoFar, { constants, dynamicOutput: true });
  return function (a, b) {
    // Floats hold these sums exactly. On WebGL1 an int array would have each diagonal checked, by a readback.
    const matrix = gpu.deviceArray('float', a.length + 1, b.length + 1);
    const counting = Int32Array.from({ length: Math.max(a.length, b.length) + 1 }, (_, i) => i);
    const inputs = [counting, a, b].map((data) => gpu.deviceArrayFrom(data));
    const [indices, ...letters] = inputs;
    border.into(matrix[0])();
    border.into(matrix.transpose()[0])();
    for (let sum = 2; sum <= a.length + b.length; sum++) {
      const top = Math.max(1, sum - b.length);
      const end = Math.min(a.length + 1, sum);
      const at = [indices.slice([top, end]), indices.slice([sum - top, sum - end, -1])];
      cell.into(matrix, { at })(matrix, ...at, ...letters);
    }
    const rows = matrix.toArray();
    for (const array of [matrix, ...inputs]) array.delete();
    return rows;
  };
}
