interface Items {
  readonly length: number;
  readonly [index: number]: number | Items;
}

/** How many items are shown at each end of a long axis. */
const EDGE = 3;

/** The fewest digits that give this float32 back. */
function shortest(value: number): string {
  for (let digits = 1; digits < 9 && !Number.isInteger(value); digits++) {
    const rounded = Number(value.toPrecision(digits));
    if (Math.fround(rounded) === value) return String(rounded);
  }
  return String(value);
}

/** Nested brackets, with the middle of each long axis left out. */
export function preview(items: number | Items, isDouble: boolean): string {
  if (typeof items === 'number') return isDouble ? String(items) : shortest(items);
  const { length } = items;
  const run = (start: number, count: number) =>
    Array.from({ length: count }, (_, i) => preview(items[start + i], isDouble));
  const shown = length > 2 * EDGE + 2 ? [...run(0, EDGE), '…', ...run(length - EDGE, EDGE)] : run(0, length);
  return `[${shown.join(', ')}]`;
}
