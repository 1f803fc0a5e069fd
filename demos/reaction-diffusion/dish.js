// The simulation. Each cell holds [u, v]: the food, and the chemical that feeds on it.
export const WIDTH = 320;
export const HEIGHT = 240;

export function react(state, feed, kill) {
  const { x, y } = this.thread;
  const { x: width, y: height } = this.output;
  const left = state[y][(x + width - 1) % width];
  const right = state[y][(x + 1) % width];
  const below = state[(y + height - 1) % height][x];
  const above = state[(y + 1) % height][x];
  const [u, v] = state[y][x];
  const spreadU = left[0] + right[0] + below[0] + above[0] - 4 * u;
  const spreadV = left[1] + right[1] + below[1] + above[1] - 4 * v;
  const eaten = u * v * v;
  return [u + 0.2097 * spreadU - eaten + feed * (1 - u), v + 0.105 * spreadV + eaten - (feed + kill) * v];
}

export function paint(state) {
  const v = state[this.thread.y][this.thread.x][1];
  const t = Math.min(v * 2.8, 1);
  this.color(0.04 + 0.94 * t ** 3, 0.08 + 0.85 * t * t, 0.16 + 0.65 * t);
}

function addDrop(state, dropX, dropY) {
  const { x, y } = this.thread;
  const [u, v] = state[y][x];
  return Math.hypot(x - dropX, y - dropY) < 6 ? [0.5, 0.25] : [u, v];
}

function fillWithFood() {
  return [1, 0];
}

export function createDish(gpu) {
  const output = [WIDTH, HEIGHT];
  const [reactKernel, dropKernel, fillKernel] = [react, addDrop, fillWithFood].map((source) =>
    gpu.createKernel(source, { output, pipeline: true, immutable: true }),
  );
  const paintKernel = gpu.createKernel(paint, { output, graphical: true });
  let state;

  function replaceState(next) {
    state?.delete();
    state = next;
  }

  return {
    clear: () => replaceState(fillKernel()),
    drop: (x, y) => replaceState(dropKernel(state, x, y)),
    step: ({ feed, kill }) => replaceState(reactKernel(state, feed, kill)),
    paint: () => paintKernel(state),
    backend: () => paintKernel.backend,
  };
}
