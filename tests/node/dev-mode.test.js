import assert from 'node:assert/strict';
import { test } from 'node:test';
import { GPU, input } from 'lockstep-gpu';
import { REDUCTIONS } from '../harness/reference.js';

const create = (source, settings) => new GPU({ mode: 'dev' }).createKernel(source, settings);
const floats = (...values) => Float32Array.from(values);

test("mode 'dev' calls the function itself, in its own scope, once for each cell", () => {
  const seen = [];
  const kernel = create(function (m) {
    seen.push(`${this.thread.x}${this.thread.y}`);
    return m[this.thread.y][this.thread.x] * this.constants.by;
  });
  kernel.setOutput([2, 2]).setConstants({ by: 10 });
  assert.deepEqual(kernel(input([1, 2, 3, 4], [2, 2])), [floats(10, 20), floats(30, 40)]);
  assert.deepEqual([seen, kernel.backend], [['00', '10', '01', '11'], 'dev']);
});

test("mode 'dev' gives what the CPU gives: vectors, maps, helpers and pictures", () => {
  const functions = ['function depth() { return this.thread.z + this.output.z; }'];
  const programs = [
    (gpu) => gpu.createKernel('function () { return [depth(), 1]; }', { output: [1, 1, 2], functions })(),
    (gpu) => gpu.createKernel('function () { if (this.thread.x) return true; }', { output: [2] })(),
    (gpu) => gpu.createKernelMap({ half: (x) => x / 2 }, '(k) => half(k) + 1', { output: [1] })(3),
    (gpu) =>
      gpu
        .createKernel('function () { return 4; }', { output: [1], pipeline: true })()
        .toArray(),
    (gpu) => {
      const paint = gpu.createKernel('function () { this.color(this.thread.y, 0.2, 2); }', {
        output: [1, 2],
        graphical: true,
      });
      paint();
      return [paint.getPixels(), paint.getPixels(true)];
    },
  ];
  for (const program of programs) {
    assert.deepEqual(program(new GPU({ mode: 'dev' })), program(new GPU({ mode: 'cpu' })));
  }
});

test("mode 'dev' finds an added function that is not in the kernel's scope", () => {
  /* global triple */
  const kernel = create((k) => triple(k), {
    output: [1],
    functions: ['function triple(x) { return 3 * x; }'],
  });
  assert.deepEqual(kernel(2), floats(6));
});

test("mode 'dev' refuses a wrong output, and pipelines", () => {
  assert.throws(() => create(() => 1, { output: [0] })(), /output must be/);
  assert.throws(() => new GPU({ mode: 'dev' }).createPipeline((u) => u), /dev mode/);
});

test("mode 'dev' follows randomSeed, loopMaxIterations and checkBounds as the CPU does", () => {
  const programs = [
    (gpu) => {
      const roll = gpu.createKernel(() => [Math.random(), Math.random()], { output: [2, 2], randomSeed: 7 });
      return [roll(), roll(), roll.setRandomSeed(7)()];
    },
    (gpu) => {
      const source = 'function (n) { let s = 0; for (let i = 0; i < 9; i++) while (s < n) s++; return s; }';
      return gpu.createKernel(source, { output: [1], loopMaxIterations: 4 })(100);
    },
    (gpu) => {
      const read = gpu.createKernel('function (m) { return m[0][this.thread.x]; }', {
        output: [3],
        checkBounds: true,
      });
      assert.throws(() => read([floats(1, 2)]), /^RangeError: Index 2 is out of bounds for 'm.*thread x = 2/);
      return read([floats(1, 2, 3)]);
    },
  ];
  for (const program of programs) {
    assert.deepEqual(program(new GPU({ mode: 'dev' })), program(new GPU({ mode: 'cpu' })));
  }
});

test("mode 'dev' computes no cell twice, and leaves no global behind, when the function throws", () => {
  const { random } = Math;
  const seen = [];
  function failing() {
    seen.push(triple(this.thread.x));
    if (this.thread.x === 1) throw new Error('mine');
  }
  const functions = ['function triple(x) { return 3 * x; }'];
  assert.throws(create(failing, { output: [3], functions, randomSeed: 1 }), /mine/);
  assert.deepEqual([seen, 'triple' in globalThis, Math.random], [[0, 3], false, random]);
});

/** Each program must give in mode 'dev' what it gives on the CPU. */
function agreeWithCpu(programs) {
  for (const program of programs)
    assert.deepEqual(program(new GPU({ mode: 'dev' })), program(new GPU({ mode: 'cpu' })), String(program));
}

const recurrence = (body, output, settings) => (gpu) =>
  gpu.createKernel(`function () { const { x, y, z } = this.thread; ${body} }`, { output, ...settings });

test("mode 'dev' reads this.cells as the CPU does", () => {
  const kernels = [
    recurrence(
      'return this.cells[x - 1.5] + this.cells[x + 1 - 3 * (x & 1)] + this.cells[x - 1 + 0 / (x % 3)] + 1;',
      [9],
    ),
    recurrence('return x ? this.cells[x - 1] + 1 : 16777214;', [6]),
    recurrence('return this.cells[y - 1][x + 1] + this.cells.length + this.cells[y - 1].length;', [4, 3]),
    recurrence('return this.cells[y - 1][x] === 0 ? 5 : Math.max(this.cells[y][x - 1], 1) + 1;', [3, 3]),
    recurrence('return (this.cells[x - 1] || 7) + 1;', [3]),
    recurrence(
      'const [a, b] = this.cells[z - 1][y][x]; return [b + x, a + this.cells[z][y - 1][x][0] + 1];',
      [2, 3, 4],
    ),
    recurrence('return x % 2 ? [x, y, 1] : this.cells[y - 1][x + 1];', [4, 3]),
    recurrence('return this.cells[x - 1] + Math.floor(9 * Math.random());', [5], { randomSeed: 3 }),
  ];
  agreeWithCpu(kernels.map((kernel) => (gpu) => kernel(gpu)()));
});

test("mode 'dev' throws under checkBounds for a cell that is out of range or not yet reached", () => {
  const checked = (body) => recurrence(body, [4], { checkBounds: true })(new GPU({ mode: 'dev' }));
  assert.deepEqual(checked('return x ? this.cells[x - 1] + 1 : 1;')(), floats(1, 2, 3, 4));
  assert.throws(checked('return this.cells[x - 1];'), /^RangeError: .*out of bounds.*x = 0/);
  assert.throws(
    checked('return x ? this.cells[2 * x - 2] : 1;'),
    /^RangeError: .*not an earlier cell.*x = 2/,
  );
});

test("mode 'dev' reduces a kernel as the CPU does", () => {
  const kernels = [
    recurrence('return (this.cells[y][x - 1] + 3 * y + 2) % 7;', [5, 3]),
    recurrence('return [this.cells[x - 1][1] - 2, (x * 5) % 4];', [6]),
    recurrence('return x - y * z;', [3, 2, 4]),
  ];
  agreeWithCpu(kernels.flatMap((kernel) => REDUCTIONS.map((name) => (gpu) => kernel(gpu).reduce(name)())));
});

test("mode 'dev' takes ragged rows as the CPU does", () => {
  const source = `function (rows) {
    const { x } = this.thread;
    let sum = 0;
    for (const item of rows[x]) sum += item;
    return [rows.length, rows[x].length, sum, this.constants.words[x].length];
  }`;
  const settings = { output: [3], constants: { words: GPU.ragged(['ab', '', 'c']) } };
  const kinds = [
    [[1, 2.5], [], [3]],
    ['xyz', Int16Array.of(-1, -2), ''],
  ];
  agreeWithCpu(kinds.map((rows) => (gpu) => gpu.createKernel(source, settings)(GPU.ragged(rows))));

  const checked = create('function (rows) { return rows[1][0]; }', { output: [1], checkBounds: true });
  assert.throws(() => checked(GPU.ragged([[1], [], [2]])), /^RangeError: Index 0 is out of bounds/);
});
