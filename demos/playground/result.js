// A kernel's result, as elements.
import { element, fillTable } from '../shared/dom.js';

const PLANES_OPEN = 8;

function tableOf(corner, [width, height = 1]) {
  const table = element('table');
  fillTable(table, [['y\\x', ...corner[0].keys()], ...corner.map((row, y) => [y, ...row])]);
  const shown = corner.length * corner[0].length;
  if (shown < width * height) table.createCaption().append(`${shown} of ${width * height} cells`);
  return table;
}

/** There may be thousands, so a later one gets its table when it is opened. */
function planeOf(corner, z, output) {
  const plane = element('details', { open: z < PLANES_OPEN }, element('summary', {}, `z = ${z}`));
  const fill = () => plane.append(tableOf(corner, output));
  if (plane.open) fill();
  else plane.addEventListener('toggle', fill, { once: true });
  return plane;
}

function pictureOf(pixels, [width, height]) {
  const canvas = element('canvas', { width, height, role: 'img', ariaLabel: "The kernel's picture" });
  canvas.getContext('2d').putImageData(new ImageData(new Uint8ClampedArray(pixels), canvas.width), 0, 0);
  return canvas;
}

export function viewOf({ pixels, planes, output }) {
  if (pixels) return [pictureOf(pixels, output)];
  return output.length < 3
    ? [tableOf(planes[0], output)]
    : planes.map((corner, z) => planeOf(corner, z, output));
}
