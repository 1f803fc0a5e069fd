// A global alignment, several ways. Each run starts with two strings and ends with the score on the host.
import { Aligner, codesOf } from '../../demos/alignment/align.js';
import { relatedSequences } from '../../demos/alignment/example.js';
import { fillInJavaScript } from '../../demos/alignment/plain.js';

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
function indexArrays({ GPU, input }) {
  const gpu = new GPU({ mode: 'webgl2' });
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
    const matrix = input(score, [width, a.length + 1]);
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
function rollingDiagonals({ GPU }, length) {
  const gpu = new GPU({ mode: 'webgl2' });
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
      before.delete();
      [before, last] = [last, next];
    }
    const score = last.toArray()[length];
    for (const texture of [a, b, before, last]) texture.delete();
    return score;
  }
  return { run, gpu };
}

function plain(a, b) {
  const rows = fillInJavaScript(a, b, SCORING);
  let step;
  while (!(step = rows.next()).done);
  return step.value;
}

const gpujs = () => ({ GPU: globalThis.peers.GPUjs, input: globalThis.peers.GPUjs.input });

/** The first is what the others are compared with. */
export const CONTENDERS = {
  'GPU.js, index arrays': () => indexArrays(gpujs()),
  'Lockstep, index arrays, WebGL2': () => deviceArrays('webgl2'),
  'Lockstep, index arrays, WebGL1': () => deviceArrays('webgl'),
  'Lockstep, index arrays, CPU': () => deviceArrays('cpu'),
  'GPU.js, rolling diagonals (score only)': (length) => rollingDiagonals(gpujs(), length),
  'Lockstep, rolling diagonals (score only)': (length) => rollingDiagonals({ GPU: globalThis.GPU }, length),
  'Plain JavaScript': () => ({ run: plain }),
};

/** The median time of `runs` runs, after one that compiles. Each must agree with plain JavaScript. */
export async function measureAlignment(name, { length, runs }) {
  const [a, b] = relatedSequences(length);
  const expected = plain(a, b);
  const { run, gpu } = CONTENDERS[name](length);
  const times = [];
  for (let i = 0; i <= runs; i++) {
    const start = performance.now();
    const score = await run(a, b);
    times.push(performance.now() - start);
    if (score !== expected) throw new Error(`${name} scored ${score}, not ${expected}`);
  }
  await gpu?.destroy();
  return times.slice(1).sort((x, y) => x - y)[runs >> 1];
}
