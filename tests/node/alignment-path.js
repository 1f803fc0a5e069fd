import assert from 'node:assert/strict';

/** Checks that an alignment's lines are the right parts of the `pair`, and add up to its score. */
export function assertPathEarnsScore({ score, lines, start, end }, pair, { settings, pairScore }) {
  const { open, extend, isLocal } = settings;
  assert.deepEqual(
    lines.map((line) => line.replaceAll('-', '')),
    isLocal ? pair.map((letters, axis) => letters.slice(start[axis], end[axis])) : pair,
  );
  const gaps = lines.flatMap((line) => line.match(/-+/g) ?? []);
  const costs = gaps.map(({ length }) => -open - (length - 1) * extend);
  const pairs = Array.from(lines[0], (a, i) =>
    a === '-' || lines[1][i] === '-' ? 0 : pairScore(a, lines[1][i]),
  );
  assert.equal(
    [...costs, ...pairs].reduce((sum, part) => sum + part, 0),
    score,
  );
}
