import { MOVES, fillTile, moveInTile, pickCells, scoreSubject } from './kernels.js';

/** The kernels for one scoring on one `GPU` instance. Each compiles when it is first called. */
export class Engine {
  #gpu;
  #kernels;
  /** By name, the pipeline that was last recorded, and the sizes that it was recorded for. */
  #pipelines = new Map();

  constructor(gpu, scoring) {
    const { open, extend, isLocal } = scoring;
    const create = (source) =>
      gpu.createKernel(source, {
        constants: { open, extend, isLocal, ...MOVES },
        output: [1],
        dynamicOutput: true,
        dynamicArguments: true,
      });
    this.#gpu = gpu;
    this.#kernels = {
      fill: create(fillTile),
      pick: create(pickCells),
      move: create(moveInTile),
      scoreSubject: create(scoreSubject),
    };
    this.scoring = scoring;
    this.isOnCpu = gpu.mode === 'cpu';
  }

  /** Computes a tile, and gives a list for each component of the cells at `rows` and `columns`. */
  pickFromTile({ a, b, top, side }, rows, columns) {
    const { fill, pick } = this.#kernels;
    const run = this.#pipeline(
      'pick',
      [a.length, b.length, rows.length],
      (a, b, table, top, side, rows, columns) => pick(fill(a, b, table, top, side), rows, columns),
    );
    fill.setOutput([b.length + 1, a.length + 1]);
    pick.setOutput([rows.length, 4]);
    return run(a, b, this.scoring.table, top, side, rows, columns);
  }

  /** Computes a tile, and gives the rows of its `MOVES`. */
  movesOfTile({ a, b, top, side }, finalScore) {
    const { fill, move } = this.#kernels;
    const run = this.#pipeline('move', [a.length, b.length], (a, b, table, top, side, finalScore) =>
      move(fill(a, b, table, top, side), a, b, table, finalScore),
    );
    fill.setOutput([b.length + 1, a.length + 1]);
    move.setOutput([b.length, a.length]);
    return run(a, b, this.scoring.table, top, side, finalScore);
  }

  scoreSubjects(query, subjects) {
    const rows = this.#gpu.constructor.ragged(subjects);
    return this.#kernels.scoreSubject.setOutput([subjects.length]).exec(query, rows, this.scoring.table);
  }

  destroy() {
    for (const { pipeline } of this.#pipelines.values()) pipeline.destroy();
    for (const kernel of Object.values(this.#kernels)) kernel.destroy();
  }

  /** Within a pipeline a tile never becomes JavaScript arrays, even on the CPU. Its first call fixes its sizes. */
  #pipeline(name, sizes, steps) {
    const last = this.#pipelines.get(name);
    if (last?.sizes === String(sizes)) return last.pipeline;
    last?.pipeline.destroy();
    const pipeline = this.#gpu.createPipeline(steps);
    this.#pipelines.set(name, { sizes: String(sizes), pipeline });
    return pipeline;
  }
}
