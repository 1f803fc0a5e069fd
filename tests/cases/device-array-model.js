// Random shapes, orders and chains of views, with host and kernel writes interleaved, against plain JavaScript.
import { Model, nested, randomFrom, times } from './support/array-model.js';

/** The longest side for each rank. The larger arrays reach every way of placing a result. */
const SIDES = [null, [9, 20000], [9, 150], [5, 26], [4, 12]];

const BLEND = [
  null,
  function (a, shift) {
    return (a[this.thread.x] + a[0] + this.thread.x + shift) % 97;
  },
  function (a, shift) {
    return (a[this.thread.y][this.thread.x] + a[0][0] + 3 * this.thread.y + this.thread.x + shift) % 97;
  },
  function (a, shift) {
    const { x, y, z } = this.thread;
    return (a[z][y][x] + a[0][0][0] + 5 * z + 3 * y + x + shift) % 97;
  },
];

const total = (line) => line.reduce((sum, value) => sum + value);
const least = (line) => line.reduce((a, b) => Math.min(a, b));
const most = (line) => line.reduce((a, b) => Math.max(a, b));

function randomCut(length, { below, pick }) {
  const [low, high] = [below(length / 3), length - below(length / 3)];
  const step = pick([1, 1, 1, 2, 3, -1, -2]);
  return step > 0 ? [low, high, step] : [high - 1, low - 1, step];
}

function randomView(array, model, random) {
  for (let links = random.below(4); links > 0; links--) {
    const kind = random.below(4);
    if (kind === 0) {
      [array, model] = [array.transpose(), model.transpose()];
    } else if (kind === 1 && model.shape.length > 1) {
      const i = random.below(model.shape[0]);
      [array, model] = [array[i], model.row(i)];
    } else {
      const cuts = model.shape.map((length) => randomCut(length, random));
      [array, model] = [array.slice(...cuts), model.slice(cuts)];
    }
  }
  return [array, model];
}

const STEPS = {
  hostWrites(array, model, { random }) {
    for (let left = random.pick([1, 5, 700]); left > 0; left--) {
      const [at, value] = [model.shape.map(random.below), random.below(97)];
      if (left % 2) array.set(...at, value);
      else at.slice(0, -1).reduce((view, i) => view[i], array)[at.at(-1)] = value;
      model.set(at, value);
    }
  },

  async writeInPlace(array, model, context) {
    const { shape } = model;
    if (shape.length === 4) return STEPS.writeInPlace(array[0], model.row(0), context);
    const shift = context.random.below(50);
    const weigh = (at) => total(at.toReversed().map((i, axis) => i * (2 * axis + 1)));
    const old = new Model(model.cells.slice(), shape, model.slotOf);
    const corner = old.get(...shape.map(() => 0));
    nested(shape, (...at) => model.set(at, (old.get(...at) + corner + weigh(at) + shift) % 97));
    await context.blend[shape.length].into(array)(array, shift);
  },

  async scatter(array, model, { gpu, random, count }) {
    const cells = times(random.pick([1, 7, 300]), () => model.shape.map(random.below));
    const lists = model.shape.map((_, axis) => cells.map((at) => at[axis]));
    const forms = [
      (list) => list,
      (list) => Int32Array.from(list),
      (list) => gpu.deviceArrayFrom(list, { type: 'int' }),
    ];
    await count.into(array, { at: lists.map((list) => random.pick(forms)(list)) })();
    cells.forEach((at, x) => model.set(at, x % 89));
  },

  async read(array, model, { expect }) {
    expect(await array.toArray(), model.toArray());
  },

  async reduceAll(array, model, { expect }) {
    const cells = model.toArray().flat(3);
    expect([await array.sum(), await array.min()], [total(cells), least(cells)]);
    const { value, index, coordinates } = await array.argmax();
    expect([value, index, model.get(...coordinates)], [most(cells), cells.indexOf(value), value]);
  },

  async reduceAlongAxis(array, model, { expect, random }) {
    const axis = random.below(model.shape.length);
    expect(await array.sum(axis).toArray(), model.along(axis, total));
    expect(await array.cumsum(axis).toArray(), model.cumsum(axis));
    const { value, index } = array.argmin(axis);
    expect(await value.toArray(), model.along(axis, least));
    expect(
      await index.toArray(),
      model.along(axis, (line) => line.indexOf(least(line))),
    );
  },
};

export default ['float', 'int', 'uint'].map((type, seed) => ({
  name: `random views, writes and reductions of ${type} arrays agree with plain JavaScript`,
  async run({ gpu, settings, expect }) {
    const random = randomFrom(seed + 1);
    const dynamic = { ...settings, dynamicOutput: true, dynamicArguments: true };
    const blend = BLEND.map((source) => source && gpu.createKernel(source, dynamic));
    const count = gpu.createKernel('function () { return this.thread.x % 89; }', dynamic);
    const names = [...Object.keys(STEPS), 'writeInPlace'];

    for (let round = 0; round < 8; round++) {
      const rank = 1 + (round % 4);
      const side = SIDES[rank][round >> 2];
      const shape = times(rank, () => side - random.below(round < 4 ? side : side / 3));
      const whole = Model.zeros(type, shape);
      whole.cells.forEach((_, i) => (whole.cells[i] = random.below(97)));
      const order = random.pick(['C', 'F']);
      const root = gpu.deviceArrayFrom(whole.toArray(), { type, order });

      for (let step = 0; step <= 10; step++) {
        const [array, model] = step < 10 ? randomView(root, whole, random) : [root, whole];
        const name = step < 10 ? random.pick(names) : 'read';
        try {
          await STEPS[name](array, model, { gpu, random, expect, blend, count });
        } catch (cause) {
          const place = `round ${round}, ${name} on [${array.shape}] by [${array.strides}] of [${shape}] ${order}`;
          throw new Error(`${place}: ${cause.message}`, { cause });
        }
      }
      root.delete();
    }
  },
}));
