// Long work that is awaited goes to the CPU's other threads, and gives what one thread gives. On a page that is
// not isolated they get copies. tests/browser/threads.spec.js and tests/node/threads.test.js share memory.

/** Enough arithmetic in a cell that a few thousand cells repay their copies. */
const churn = (start) => `let v = ${start}; for (let i = 0; i < 6000; i++) v = Math.abs(v * 0.75 - i % 7);`;
const PLACE = 'a[this.thread.x % 5] + this.thread.x + 3 * this.thread.y + 7 * this.thread.z';
const plain = `function (a) { const start = ${PLACE}; ${churn('start')} return v + start; }`;
const LIST = [1, 2, 3, 4, 5];

/** Gives what `promise` does, unless it had no need of the event loop. */
async function elsewhere(promise) {
  let isSettled = false;
  promise.then(
    () => (isSettled = true),
    () => (isSettled = true),
  );
  for (let i = 0; i < 100; i++) await undefined;
  if (isSettled) throw new Error('the call ran on this thread');
  return promise;
}

const asOnOneThread = (name, source, output, settings) => ({
  name,
  async run({ gpu, expect }) {
    const make = (more) => gpu.createKernel(source, { output, ...settings, ...more });
    const want = make()(LIST);
    for (const poolSize of [1, 2, 5])
      expect(await elsewhere(make({ asyncMode: true, poolSize })(LIST)), want, 0);
  },
});

const cases = [
  asOnOneThread('a list that ends within a tile', plain, [9001]),
  asOnOneThread('a matrix of odd sizes', plain, [101, 91]),
  asOnOneThread('planes of odd sizes', plain, [37, 19, 13]),
  asOnOneThread('a column', plain, [1, 9001]),
  asOnOneThread(
    'vector cells',
    `function (a) { const s = ${PLACE}; ${churn('s')} return [v, s, -s]; }`,
    [97, 93],
  ),
  asOnOneThread(
    'a list of vectors',
    `function (a) { const s = ${PLACE}; ${churn('s')} return [v, s]; }`,
    [9001],
  ),
  asOnOneThread('Math.random', `function (a) { ${churn(PLACE)} return v + Math.random(); }`, [9001], {
    randomSeed: 7,
  }),
  asOnOneThread(
    'each thread has local arrays of its own',
    `function (a) {
      const counts = new Array(50).fill(0);
      for (let i = 0; i < 3000; i++) counts[(i * this.thread.x) % 50] += a[i % 5];
      return counts[this.thread.x % 50];
    }`,
    [3001],
  ),
  {
    name: 'a recurrence, whole and reduced',
    async run({ gpu, expect }) {
      const source = `function (a) {
        const { x, y } = this.thread;
        ${churn('(this.cells[y - 1][x] + this.cells[y][x - 1]) % 9')}
        return v + a[(x + y) % 5];
      }`;
      const [now, later] = [false, true].map((asyncMode) =>
        gpu.createKernel(source, { output: [90, 70], asyncMode }),
      );
      expect(await elsewhere(later(LIST)), now(LIST), 0);
      expect(await elsewhere(later.reduce('argmax')(LIST)), now.reduce('argmax')(LIST), 0);
    },
  },
  {
    name: 'a kernel map, a reduction and a fault',
    async run({ gpu, expect, expectError }) {
      const source = `function (a) { ${churn(`same(${PLACE})`)} return v; }`;
      const map = gpu.createKernelMap({ same: (x) => x }, source, { output: [9001] });
      expect(await elsewhere(map.exec(LIST)), map(LIST), 0);

      const [now, later] = [false, true].map((asyncMode) =>
        gpu.createKernel(plain, { output: [9001], asyncMode, checkBounds: true }),
      );
      expect(await elsewhere(later.reduce('sum')(LIST)), now.reduce('sum')(LIST), 0);
      await expectError(() => later([1, 2, 3]), /Index 3 is out of bounds for 'a' in thread/);
      expect(await later(LIST), now(LIST), 0);
    },
  },
  {
    name: 'a pipeline of large and small steps, unless it forbids threads',
    async run({ gpu, expect }) {
      const wide = gpu.createKernel(plain, { output: [9001] });
      const narrow = gpu.createKernel(
        'function (a, b) { return a[1777 * this.thread.x] - b[this.thread.x]; }',
        {
          output: [5],
        },
      );
      const steps = (a) => {
        const first = narrow(wide(a), a);
        return [first, wide(narrow(narrow(wide(first), a), [5, 4, 3, 2, 1]))];
      };
      const [threaded, alone] = [true, false].map((threads) => gpu.createPipeline(steps, { threads }));
      expect(await elsewhere(threaded(LIST)), steps(LIST), 0);
      expect(await alone(LIST), steps(LIST), 0);
      expect([threaded.executorKind, threaded.fallbackReason], ['fused-threaded', null]);
      expect(alone.executorKind, 'generic');
    },
  },
  {
    name: 'a call sees its arrays as they were, whatever is written while it runs',
    async run({ gpu, expect }) {
      const [now, later] = [false, true].map((asyncMode) =>
        gpu.createKernel(plain, { output: [9001], asyncMode }),
      );
      const [array, list] = [gpu.deviceArrayFrom(LIST), Float32Array.from(LIST)];
      const fill = gpu.createKernel('function (v) { return v; }');
      const writes = [
        () => array.set(2, 50),
        () => array.write([9, 8, 7, 6, 5]),
        () => fill.into(array)(3),
        () => fill.into(array.slice([0, 4]))(4),
        () => fill.into(array, { at: [[1]] })(11),
        () => array.delete(),
      ];
      const [wanted, calls] = [[now(list)], [later(list)]];
      list.fill(0);
      for (const write of writes) {
        wanted.push(now(array));
        calls.push(later(array));
        write();
      }
      expect(await elsewhere(Promise.all(calls)), wanted, 0);
    },
  },
  {
    name: 'calls settle in their order, and before the instance is destroyed',
    async run({ GPU, expect }) {
      const gpu = new GPU({ mode: 'cpu' });
      const order = [];
      for (const length of [9001, 2, 9002, 3])
        gpu
          .createKernel(plain, { output: [length], asyncMode: true })(LIST)
          .then((list) => order.push(list.length));
      await elsewhere(gpu.destroy());
      expect(order, [9001, 2, 9002, 3]);
    },
  },
];

export default cases.map((testCase) => ({ ...testCase, variants: ['cpu'] }));
