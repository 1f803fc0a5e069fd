// An alignment as a picture and as text.

const MAX_SAMPLES = 600;
const LINE_LENGTH = 60;

/** From the lowest score to the highest. The legend in index.html has the same colours. */
const RAMP = [
  [16, 22, 58],
  [36, 96, 148],
  [72, 176, 160],
  [250, 240, 170],
];

function colourOf(fraction) {
  const place = fraction * (RAMP.length - 1);
  const below = Math.min(Math.floor(place), RAMP.length - 2);
  return RAMP[below].map((channel, i) => channel + (RAMP[below + 1][i] - channel) * (place - below));
}

/** Paints the scores and the path through them, and gives the lowest and the highest score. */
export function drawHeatMap(canvas, { matrix, path }) {
  const [low, high] = [matrix.min(), matrix.max()];
  const steps = matrix.shape.map((length) => Math.ceil(length / MAX_SAMPLES));
  const samples = matrix.slice(...steps.map((step) => [0, null, step])).toArray();

  const image = new ImageData(samples[0].length, samples.length);
  const palette = Array.from({ length: 256 }, (_, i) => [...colourOf(i / 255), 255]);
  let pixel = 0;
  for (const row of samples) {
    for (const score of row)
      image.data.set(palette[Math.round((255 * (score - low)) / (high - low || 1))], 4 * pixel++);
  }
  const cells = new OffscreenCanvas(image.width, image.height);
  cells.getContext('2d').putImageData(image, 0, 0);

  const context = canvas.getContext('2d');
  context.imageSmoothingEnabled = false;
  context.drawImage(cells, 0, 0, canvas.width, canvas.height);
  const [rows, columns] = matrix.shape;
  context.beginPath();
  for (const [i, j] of path)
    context.lineTo(((j + 0.5) * canvas.width) / columns, ((i + 0.5) * canvas.height) / rows);
  Object.assign(context, { strokeStyle: '#ff3b5c', lineWidth: 4, lineJoin: 'round', lineCap: 'round' });
  context.stroke();
  return [low, high];
}

/** Blocks of three lines, with each sequence's positions at the ends and a bar at each match. */
export function alignedText({ first, second, path }) {
  const blocks = [];
  for (let start = 0; start < first.length; start += LINE_LENGTH) {
    const end = Math.min(start + LINE_LENGTH, first.length);
    const [a, b] = [first, second].map((letters) => letters.slice(start, end));
    const line = (letters, axis) => {
      const last = path[end][axis];
      return `${String(Math.min(path[start][axis] + 1, last)).padStart(5)} ${letters} ${last}`;
    };
    const bars = Array.from(a, (letter, i) => (letter === b[i] ? '|' : ' ')).join('');
    blocks.push([line(a, 0), `      ${bars}`, line(b, 1)].join('\n'));
  }
  return blocks.join('\n\n') || 'No part of the two scores above 0.';
}

export function summaryOf({ score, first, second }) {
  const share = (test) => {
    const count = Array.from(first).filter((letter, i) => test(letter, second[i])).length;
    return `${count} (${((100 * count) / (first.length || 1)).toFixed(1)}%)`;
  };
  const identical = share((a, b) => a === b);
  const gaps = share((a, b) => a === '-' || b === '-');
  return `Score ${score}. Of ${first.length} columns, ${identical} are identical and ${gaps} are gaps.`;
}
