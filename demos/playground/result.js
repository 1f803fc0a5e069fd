// A kernel's result, as an element.
import { element, fillTable } from '../shared/dom.js';

const MOST_SHOWN = 16;

/** The shortest text that reads back as the same float32. */
function formatCell(cell) {
  if (typeof cell !== 'number') return `[${Array.from(cell, formatCell).join(', ')}]`;
  if (Number.isInteger(cell)) return String(cell);
  const candidates = [6, 7, 8, 9].map((digits) => Number(cell.toPrecision(digits)));
  return String(candidates.find((value) => Math.fround(value) === cell) ?? cell);
}

/** The first rows and columns of the first plane. */
export function numbers(result, output) {
  const plane = [[result], result, result[0]][output.length - 1];
  const corner = plane.slice(0, MOST_SHOWN).map((row) => Array.from(row.slice(0, MOST_SHOWN), formatCell));
  const table = element('table');
  fillTable(table, [['y\\x', ...corner[0].keys()], ...corner.map((row, y) => [y, ...row])]);
  const cells = output.reduce((product, size) => product * size);
  const shown = corner.length * corner[0].length;
  if (shown < cells) table.createCaption().append(`${shown} of ${cells} cells`);
  return table;
}

export function picture(pixels, [width, height]) {
  const canvas = element('canvas', { width, height, role: 'img', ariaLabel: "The kernel's picture" });
  canvas.getContext('2d').putImageData(new ImageData(new Uint8ClampedArray(pixels), width, height), 0, 0);
  return canvas;
}
