// Settings whose names are unknown. They are ignored, as they always were, but a misspelt one is a silent bug.

/** The fewest changes of single letters that make `a` into `b`. */
function distance(a: string, b: string): number {
  let above = Array.from({ length: b.length + 1 }, (_, x) => x);
  for (let y = 0; y < a.length; y++) {
    const row = [y + 1];
    for (let x = 0; x < b.length; x++)
      row.push(Math.min(row[x] + 1, above[x + 1] + 1, above[x] + Number(a[y] !== b[x])));
    above = row;
  }
  return above[b.length];
}

/** Warns once, of all the names in `given` that are neither `known` nor `ignored`. */
export function warnOfUnknownNames(
  given: object,
  known: readonly string[],
  ignored: readonly string[] = [],
): void {
  const unknown = Object.keys(given).filter((name) => !known.includes(name) && !ignored.includes(name));
  const nearestTo = (name: string) => known.reduce((a, b) => (distance(name, b) < distance(name, a) ? b : a));
  const lines = unknown.map(
    (name) =>
      `The setting '${name}' is unknown, and is ignored. The nearest is '${nearestTo(name.slice(0, 64))}'`,
  );
  if (lines.length > 0) console.warn(lines.join('\n'));
}
