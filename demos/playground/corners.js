// As much of a result as a page can show, as text.
const MOST_SHOWN = 16;

/** The shortest text that reads back as the same float32. */
function formatCell(cell) {
  if (typeof cell !== 'number') return `[${Array.from(cell, formatCell).join(', ')}]`;
  if (Number.isInteger(cell)) return String(cell);
  const candidates = [6, 7, 8, 9].map((digits) => Number(cell.toPrecision(digits)));
  return String(candidates.find((value) => Math.fround(value) === cell) ?? cell);
}

/** The first rows and columns of each plane. */
export function cornersOf(result, output) {
  const planes = [[[result]], [result], result][output.length - 1];
  return planes.map((plane) =>
    plane.slice(0, MOST_SHOWN).map((row) => Array.from(row.slice(0, MOST_SHOWN), formatCell)),
  );
}
