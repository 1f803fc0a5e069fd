// The alignment benchmark's jobs as plain loops, each written to be quick.

/** The rows of a global alignment's matrix. */
export function globalMatrix(a, b, { match, mismatch, gap }) {
  const width = b.length + 1;
  const score = new Int32Array((a.length + 1) * width);
  for (let j = 0; j < width; j++) score[j] = -j * gap;
  for (let i = 1; i <= a.length; i++) {
    const letter = a[i - 1];
    let cell = i * width;
    let left = (score[cell++] = -i * gap);
    for (let j = 0; j < b.length; j++, cell++) {
      const paired = score[cell - width - 1] + (letter === b[j] ? match : mismatch);
      left = score[cell] = Math.max(paired, Math.max(score[cell - width], left) - gap);
    }
  }
  return Array.from({ length: a.length + 1 }, (_, i) => score.subarray(i * width, (i + 1) * width));
}

export function bestLocalScore(a, b, { match, mismatch, gap }) {
  const row = new Int32Array(b.length);
  let best = 0;
  for (let i = 0; i < a.length; i++) {
    const letter = a[i];
    for (let j = 0, corner = 0, left = 0; j < b.length; j++) {
      const paired = corner + (letter === b[j] ? match : mismatch);
      corner = row[j];
      left = row[j] = Math.max(0, paired, Math.max(corner, left) - gap);
      if (left > best) best = left;
    }
  }
  return best;
}

export function bestAffineScore(a, b, { table, open, extend }) {
  const scores = new Int32Array(b.length);
  const gaps = new Int32Array(b.length);
  let best = 0;
  for (let i = 0; i < a.length; i++) {
    const pairScores = table[a[i]];
    for (let j = 0, corner = 0, left = 0, across = 0; j < b.length; j++) {
      const paired = corner + pairScores[b[j]];
      corner = scores[j];
      const down = (gaps[j] = Math.max(corner - open, gaps[j] - extend));
      across = Math.max(left - open, across - extend);
      left = scores[j] = Math.max(0, paired, across, down);
      if (left > best) best = left;
    }
  }
  return best;
}
