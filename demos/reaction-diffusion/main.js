import { byId, fillSelect, sourceOf } from '../shared/dom.js';
import { HEIGHT, WIDTH, createDish, paint, react } from './dish.js';

const PATTERNS = {
  Coral: { feed: 0.0545, kill: 0.062 },
  Maze: { feed: 0.029, kill: 0.057 },
  'Dividing cells': { feed: 0.03, kill: 0.062 },
  Waves: { feed: 0.014, kill: 0.045 },
};

const canvas = Object.assign(document.createElement('canvas'), {
  role: 'img',
  ariaLabel: 'The growing pattern',
});
const dish = createDish(new GPU({ canvas }));
let steps = 0;
let nextFrame;
let lastFrameAt;
let frameMs = 0;

function show() {
  dish.paint();
  const rate = nextFrame && frameMs ? `, ${Math.round(1000 / frameMs)} fps` : '';
  byId('status').textContent = `Step ${steps} of ${WIDTH} × ${HEIGHT} cells on ${dish.backend()}${rate}`;
}

function frame(now) {
  nextFrame = requestAnimationFrame(frame);
  const elapsed = now - (lastFrameAt ?? now);
  frameMs = frameMs ? 0.9 * frameMs + 0.1 * elapsed : elapsed;
  lastFrameAt = now;
  for (let i = 0; i < byId('steps').valueAsNumber; i++, steps++) dish.step(PATTERNS[byId('pattern').value]);
  show();
}

function setPlaying(playing) {
  cancelAnimationFrame(nextFrame);
  nextFrame = playing ? requestAnimationFrame(frame) : undefined;
  lastFrameAt = undefined;
  byId('play').textContent = playing ? 'Pause' : 'Play';
}

function dropAtRandom(count) {
  for (let i = 0; i < count; i++) dish.drop(Math.random() * WIDTH, Math.random() * HEIGHT);
  show();
}

function restart() {
  byId('error').textContent = '';
  steps = 0;
  dish.clear();
  dropAtRandom(48);
}

canvas.onpointerdown = canvas.onpointermove = ({ buttons, offsetX, offsetY }) => {
  if (!buttons) return;
  // Row 0 is at the bottom.
  dish.drop((offsetX / canvas.clientWidth) * WIDTH, (1 - offsetY / canvas.clientHeight) * HEIGHT);
  if (!nextFrame) show();
};

// A lost context takes the state with it; Restart makes it anew.
addEventListener('error', ({ message }) => {
  setPlaying(false);
  byId('error').textContent = message;
});

byId('dish').append(canvas);
byId('source').textContent = [react, paint].map(sourceOf).join('\n\n');
fillSelect(byId('pattern'), Object.keys(PATTERNS));
byId('pattern').onchange = byId('restart').onclick = restart;
byId('play').onclick = () => setPlaying(!nextFrame);
byId('drop').onclick = () => dropAtRandom(1);

restart();
setPlaying(!matchMedia('(prefers-reduced-motion: reduce)').matches);
