import { codesOf } from './align.js';

/** The same matrix by two loops, for comparison. It yields after each row, and returns the score. */
export function* fillInJavaScript(first, second, { match, mismatch, gap, isLocal }) {
  const [a, b] = [first, second].map(codesOf);
  const floor = isLocal ? 0 : -Infinity;
  const matrix = Array.from({ length: a.length + 1 }, () => new Float32Array(b.length + 1));
  matrix[0].forEach((_, j, row) => (row[j] = Math.max(j * gap, floor)));

  function fillRow(i) {
    const [above, row] = [matrix[i - 1], matrix[i]];
    let best = (row[0] = Math.max(i * gap, floor));
    for (let j = 1; j <= b.length; j++) {
      const paired = above[j - 1] + (a[i - 1] === b[j - 1] ? match : mismatch);
      row[j] = Math.max(paired, above[j] + gap, row[j - 1] + gap, floor);
      if (row[j] > best) best = row[j];
    }
    return best;
  }

  let best = 0;
  for (let i = 1; i <= a.length; i++) {
    best = Math.max(best, fillRow(i));
    yield i / a.length;
  }
  return isLocal ? best : matrix[a.length][b.length];
}
