// On the CPU a pipeline result is plain arrays. Its values stay with the kernels until the program looks at them,
// which the program must not be able to tell.

const STEP = 'function (m) { const { x, y } = this.thread; return m[y][x] + x + 10 * y; }';
const ZEROS = [
  [0, 0],
  [0, 0],
];
const after = (steps) => [
  [0, steps],
  [10 * steps, 11 * steps],
];

/** `check` gets a result of three steps that has only been passed on. */
const unread = (name, check) => ({
  name,
  variants: ['cpu'],
  run(context) {
    const step = context.gpu.createKernel(STEP, { output: [2, 2], pipeline: true });
    return check(step(step(step(ZEROS))), step, context);
  },
});

export default [
  unread('it is an array, to any who ask', (result, step, { expect }) => {
    expect([Array.isArray(result), result.length, Object.keys(result)], [true, 2, ['0', '1']]);
    expect(structuredClone(result), after(3));
    expect(JSON.stringify(step(result)), '[{"0":0,"1":4},{"0":40,"1":44}]');
  }),
  unread('a row that is held is overwritten, and one that is changed is read', (result, step, { expect }) => {
    const row = result[1];
    row[0] = 0.5;
    expect(step(result) === result, true);
    expect(row, [10.5, 44]);
  }),
  unread('a row may be replaced before any is read', (result, step, { expect }) => {
    result[0] = [7, 7];
    expect(step(result), [
      [7, 8],
      [40, 44],
    ]);
  }),
  unread('copies are snapshots', (result, step, { expect }) => {
    const copies = [result.toArray(), result.clone()];
    copies[0][0][0] = 0;
    step(result);
    expect([...copies, result], [after(3), after(3), after(4)]);
  }),
  unread(
    'it outlives a change of size, its kernel and its instance',
    async (result, step, { gpu, expect }) => {
      const smaller = step.setOutput([2, 1])(result);
      await gpu.destroy();
      expect([result.toArray(), smaller], [after(3), [[0, 4]]]);
      expect(result, after(3));
    },
  ),
  unread('a pipeline and a device array take it as it is now', async (result, step, { gpu, expect }) => {
    const array = gpu.deviceArrayFrom(result);
    const pipeline = gpu.createPipeline(() => step(result));
    await pipeline();
    step(result);
    expect([array.toArray(), await pipeline()], [after(3), after(4)]);
  }),
  {
    name: 'immutable grids of vectors stay apart, whenever they are read',
    variants: ['cpu'],
    run({ gpu, expect }) {
      const step = gpu.createKernel(
        'function (m) { const [a, b] = m[0][this.thread.x]; return [b, a + b]; }',
        { output: [1, 1], pipeline: true, immutable: true },
      );
      const states = [[[[0, 1]]]];
      for (let i = 0; i < 5; i++) states.push(step(states[i]));
      states[5][0][0][0] = 100;
      states.push(step(states[5]), step(states[2]));
      step.destroy();
      expect(
        states.map(([[cell]]) => cell.join()),
        ['0,1', '1,1', '1,2', '2,3', '3,5', '100,8', '8,108', '2,3'],
      );
    },
  },
];
