// Draws a score matrix, and an alignment's path through it.

/** From the lowest score to the highest. The legend in alignment.css has the same colours. */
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

function drawPath(context, { lines: [first, second], start: [i, j] }, [height, width]) {
  const { canvas } = context;
  const visit = () => context.lineTo((j * canvas.width) / width, (i * canvas.height) / height);
  context.beginPath();
  visit();
  for (let column = 0; column < first.length; column++) {
    if (first[column] !== '-') i++;
    if (second[column] !== '-') j++;
    visit();
  }
  Object.assign(context, { strokeStyle: '#ff3b5c', lineWidth: 4, lineJoin: 'round', lineCap: 'round' });
  context.stroke();
}

/** `lengths` are the two sequences'. Gives the lowest and the highest score in the picture. */
export function drawHeatMap(canvas, alignment, lengths) {
  const { scores, width, height } = alignment.picture;
  const [low, high] = [Math.min, Math.max].map((pick) => scores.reduce((a, b) => pick(a, b)));
  const image = new ImageData(width, height);
  const palette = Array.from({ length: 256 }, (_, i) => [...colourOf(i / 255), 255]);
  scores.forEach((score, i) =>
    image.data.set(palette[Math.round((255 * (score - low)) / (high - low || 1))], 4 * i),
  );
  const cells = new OffscreenCanvas(width, height);
  cells.getContext('2d').putImageData(image, 0, 0);

  const context = canvas.getContext('2d');
  context.imageSmoothingEnabled = false;
  context.drawImage(cells, 0, 0, canvas.width, canvas.height);
  if (alignment.lines) drawPath(context, alignment, lengths);
  return [low, high];
}
