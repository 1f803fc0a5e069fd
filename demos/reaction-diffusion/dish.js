// The simulation. Each cell holds [u, v]: the food, and the chemical that feeds on it.
export const WIDTH = 320;
export const HEIGHT = 240;

export function react(state, feed, kill) {
  const { x, y } = this.thread;
  const { x: width, y: height } = this.output;
  const w = state[y][(x + width - 1) % width];
  const e = state[y][(x + 1) % width];
  const s = state[(y + height - 1) % height][x];
  const n = state[(y + 1) % height][x];
  const [u, v] = state[y][x];
  const spreadU = w[0] + e[0] + s[0] + n[0] - 4 * u;
  const spreadV = w[1] + e[1] + s[1] + n[1] - 4 * v;
  const eaten = u * v * v;
  const du = 0.21 * spreadU - eaten + feed * (1 - u);
  const dv = 0.105 * spreadV + eaten - (feed + kill) * v;
  return [u + du, v + dv];
}

export function paint(state) {
  const v = state[this.thread.y][this.thread.x][1];
  const t = Math.min(v * 2.8, 1);
  this.color(t ** 3, 0.08 + 0.85 * t * t, 0.16 + 0.65 * t);
}

/** Adds the chemical along a line, whose two ends may be one point. */
function addStroke(state, fromX, fromY, toX, toY) {
  const { x, y } = this.thread;
  const [u, v] = state[y][x];
  const [dx, dy] = [toX - fromX, toY - fromY];
  const along = ((x - fromX) * dx + (y - fromY) * dy) / Math.max(dx * dx + dy * dy, 1);
  const nearest = Math.min(Math.max(along, 0), 1);
  return Math.hypot(x - fromX - nearest * dx, y - fromY - nearest * dy) < 6 ? [0.5, 0.25] : [u, v];
}

function fillWithFood() {
  return [1, 0];
}

/** Each method gives a promise, as WebGPU needs. Await it before calling the next. */
export function createDish(gpu) {
  const output = [WIDTH, HEIGHT];
  const [reactKernel, strokeKernel, fillKernel] = [react, addStroke, fillWithFood].map((source) =>
    gpu.createKernel(source, { output, pipeline: true, immutable: true }),
  );
  const paintKernel = gpu.createKernel(paint, { output, graphical: true });
  let state;

  async function replaceState(result) {
    const next = await result;
    state?.delete();
    state = next;
  }

  return {
    clear: () => replaceState(fillKernel()),
    stroke: (from, to) => replaceState(strokeKernel(state, ...from, ...to)),
    step: ({ feed, kill }) => replaceState(reactKernel(state, feed, kill)),
    paint: async () => paintKernel(state),
    backend: () => paintKernel.backend,
  };
}
