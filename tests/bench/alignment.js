// A global alignment, several ways. Each run starts with two strings and ends with the score on the host.
import { Aligner, codesOf } from '../../demos/alignment/align.js';
import { relatedSequences } from '../../demos/alignment/example.js';
import { median, sample, warmUp } from './timing.js';

const SCORING = { match: 5, mismatch: -4, gap: -6, isLocal: false };

function deviceArrays(mode) {
  const gpu = new globalThis.GPU({ mode });
  const aligner = new Aligner(gpu);
  async function run(a, b) {
    const { matrix, score } = await aligner.align(a, b, SCORING);
    matrix.delete();
    return score;
  }
  return { run, gpu };
}

/** GPU.js cannot write in place, so the matrix lives on the host. It goes up flat, which is the quickest way. */
function indexArrays(GPU, mode) {
  const gpu = new GPU({ mode });
  const cell = gpu.createKernel(
    function (score, rows, columns, a, b) {
      const i = rows[this.thread.x];
      const j = columns[this.thread.x];
      let pair = this.constants.mismatch;
      if (a[i - 1] === b[j - 1]) pair = this.constants.match;
      return Math.max(
        score[i - 1][j - 1] + pair,
        Math.max(score[i - 1][j], score[i][j - 1]) + this.constants.gap,
      );
    },
    { constants: SCORING, output: [1], dynamicOutput: true, dynamicArguments: true },
  );
  function run(first, second) {
    const [a, b] = [first, second].map((letters) => new Float32Array(codesOf(letters)));
    const width = b.length + 1;
    const score = new Float32Array((a.length + 1) * width);
    for (let i = 0; i <= a.length; i++) score[i * width] = i * SCORING.gap;
    for (let j = 0; j <= b.length; j++) score[j] = j * SCORING.gap;
    const matrix = GPU.input(score, [width, a.length + 1]);
    for (let sum = 2; sum <= a.length + b.length; sum++) {
      const top = Math.max(1, sum - b.length);
      const rows = new Float32Array(Math.min(a.length + 1, sum) - top).map((_, x) => top + x);
      const columns = rows.map((i) => sum - i);
      const values = cell.setOutput([rows.length])(matrix, rows, columns, a, b);
      values.forEach((value, x) => (score[rows[x] * width + columns[x]] = value));
    }
    return score.at(-1);
  }
  return { run, gpu };
}

/** Only the last two diagonals are kept, as textures. That gives the score, but no alignment. */
function rollingDiagonals(GPU, mode, length) {
  const gpu = new GPU({ mode });
  const settings = { constants: SCORING, output: [length + 1], pipeline: true, immutable: true };
  const upload = gpu.createKernel('function (list) { return list[this.thread.x]; }', settings);
  const diagonal = gpu.createKernel(function (last, before, a, b, sum) {
    const i = this.thread.x;
    const j = sum - i;
    if (i === 0 || j <= 0) return sum * this.constants.gap;
    let pair = this.constants.mismatch;
    if (a[i - 1] === b[j - 1]) pair = this.constants.match;
    return Math.max(before[i - 1] + pair, Math.max(last[i - 1], last[i]) + this.constants.gap);
  }, settings);
  function run(first, second) {
    const [a, b] = [first, second].map((letters) => upload(Float32Array.of(...codesOf(letters), 0)));
    let [before, last] = [0, SCORING.gap].map((score) => upload(new Float32Array(length + 1).fill(score)));
    for (let sum = 2; sum <= 2 * length; sum++) {
      const next = diagonal(last, before, a, b, sum);
      // GPU.js's results on the CPU are plain arrays.
      before.delete?.();
      [before, last] = [last, next];
    }
    const score = (last.toArray?.() ?? last)[length];
    for (const texture of [a, b, before, last]) texture.delete?.();
    return score;
  }
  return { run, gpu };
}

/** It keeps the whole matrix, as a traceback needs. */
function plain(first, second) {
  const [a, b] = [first, second].map(codesOf);
  const { match, mismatch, gap } = SCORING;
  const width = b.length + 1;
  const score = new Int32Array((a.length + 1) * width);
  for (let j = 0; j < width; j++) score[j] = j * gap;
  for (let i = 1; i <= a.length; i++) {
    const letter = a[i - 1];
    let cell = i * width;
    let left = (score[cell++] = i * gap);
    for (let j = 0; j < b.length; j++, cell++) {
      const paired = score[cell - width - 1] + (letter === b[j] ? match : mismatch);
      left = score[cell] = Math.max(paired, Math.max(score[cell - width], left) + gap);
    }
  }
  return score.at(-1);
}

const gpujs = () => globalThis.peers.GPUjs;
const lockstep = () => globalThis.GPU;

/** What the others are compared with. */
export const PLAIN = 'Plain JavaScript';

export const CONTENDERS = {
  [PLAIN]: () => ({ run: plain }),
  'GPU.js, index arrays, WebGL2': () => indexArrays(gpujs(), 'webgl2'),
  'GPU.js, index arrays, CPU': () => indexArrays(gpujs(), 'webasm'),
  'Lockstep, index arrays, WebGL2': () => deviceArrays('webgl2'),
  'Lockstep, index arrays, WebGL1': () => deviceArrays('webgl'),
  'Lockstep, index arrays, CPU': () => deviceArrays('cpu'),
  'GPU.js, rolling diagonals (score only), WebGL2': (length) => rollingDiagonals(gpujs(), 'webgl2', length),
  'GPU.js, rolling diagonals (score only), CPU': (length) => rollingDiagonals(gpujs(), 'webasm', length),
  'Lockstep, rolling diagonals (score only), WebGL2': (length) =>
    rollingDiagonals(lockstep(), 'webgl2', length),
  'Lockstep, rolling diagonals (score only), CPU': (length) => rollingDiagonals(lockstep(), 'cpu', length),
};

/** The median time of `runs` runs, after a warm-up. Each must agree with plain JavaScript. */
export async function measureAlignment(name, { length, runs }) {
  const [a, b] = relatedSequences(length);
  const expected = plain(a, b);
  const { run, gpu } = CONTENDERS[name](length);
  async function align() {
    const score = await run(a, b);
    if (score !== expected) throw new Error(`${name} scored ${score}, not ${expected}`);
  }
  await warmUp(align);
  const times = [];
  while (times.length < runs) times.push(await sample(align));
  await gpu?.destroy();
  return median(times);
}
