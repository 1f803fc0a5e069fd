import { byId, element, fillSelect, sourceOf } from '../shared/dom.js';
import { HEIGHT, WIDTH, createDish, paint, react } from './dish.js';
import { PATTERNS } from './patterns.js';

const LOST =
  'The browser took the GPU away from this page, and the pattern with it. ' +
  'It starts again when the GPU is back, or when you press Restart.';

let gpu;
let dish;
let steps = 0;
let isPlaying = false;
let isFrameDue = false;
let lastFrameAt;
let frameMs = 0;
let work = Promise.resolve();

function showFailure(error) {
  dish = undefined;
  byId('status').textContent = '';
  byId('error').textContent = /\blost\b/.test(error.message) ? LOST : error.message;
}

/** Does `job` once the earlier ones are done, since each replaces the state that the next reads. */
const inTurn = (job) => (work = work.then(job).catch(showFailure));

/** Changes the dish, if there is one, and shows it. */
const change = (job) =>
  inTurn(async () => {
    if (!dish) return;
    await job();
    await dish.paint();
    const rate = isPlaying && frameMs ? `, ${Math.round(1000 / frameMs)} fps` : '';
    byId('status').textContent = `Step ${steps} of ${WIDTH} × ${HEIGHT} cells on ${dish.backend()}${rate}`;
  });

async function frame(now) {
  const elapsed = now - (lastFrameAt ?? now);
  frameMs = frameMs ? 0.9 * frameMs + 0.1 * elapsed : elapsed;
  lastFrameAt = now;
  await change(async () => {
    const pattern = PATTERNS[byId('pattern').value];
    for (let i = 0; isPlaying && i < byId('steps').valueAsNumber; i++, steps++) await dish.step(pattern);
    // Or else frames would be queued faster than a slow device draws them.
    if (gpu.mode === 'webgpu') await gpu.finish();
  });
  isFrameDue = isPlaying && Boolean(requestAnimationFrame(frame));
}

function setPlaying(playing) {
  isPlaying = playing;
  lastFrameAt = undefined;
  byId('play').textContent = playing ? 'Pause' : 'Play';
  isFrameDue ||= playing && Boolean(requestAnimationFrame(frame));
}

const dropAtRandom = (count) =>
  change(async () => {
    for (let i = 0; i < count; i++) {
      const point = [Math.random() * WIDTH, Math.random() * HEIGHT];
      await dish.stroke(point, point);
    }
  });

function createCanvas() {
  const canvas = element('canvas', { role: 'img', ariaLabel: 'The growing pattern' });
  let last;
  canvas.onpointerdown = canvas.onpointermove = ({ type, buttons, offsetX, offsetY, pointerId }) => {
    if (type === 'pointerdown') canvas.setPointerCapture(pointerId);
    // Row 0 is at the bottom.
    const point = [(offsetX / canvas.clientWidth) * WIDTH, (1 - offsetY / canvas.clientHeight) * HEIGHT];
    const from = type === 'pointerdown' ? point : (last ?? point);
    last = buttons ? point : undefined;
    if (buttons) change(() => dish.stroke(from, point));
  };
  canvas.addEventListener(
    'webglcontextlost',
    () => canvas.isConnected && inTurn(() => showFailure(new Error('lost'))),
  );
  canvas.addEventListener('webglcontextrestored', () => canvas.isConnected && restart());
  return canvas;
}

/** On a new canvas, since one keeps its first kind of context. */
function restart() {
  inTurn(async () => {
    byId('error').textContent = '';
    steps = 0;
    gpu?.destroy();
    // A canvas that was given is its giver's to release, and a page has room for few contexts.
    gpu?.context?.getExtension?.('WEBGL_lose_context')?.loseContext();
    const canvas = createCanvas();
    byId('dish').replaceChildren(canvas);
    gpu = new GPU({ canvas, mode: byId('mode').value });
    dish = createDish(gpu);
    await dish.clear();
  });
  dropAtRandom(48);
}

byId('source').textContent = [react, paint].map(sourceOf).join('\n\n');
fillSelect(byId('pattern'), Object.keys(PATTERNS));
byId('pattern').onchange = byId('mode').onchange = byId('restart').onclick = restart;
byId('play').onclick = () => setPlaying(!isPlaying);
byId('drop').onclick = () => dropAtRandom(1);

restart();
setPlaying(!matchMedia('(prefers-reduced-motion: reduce)').matches);
