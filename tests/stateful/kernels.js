// The kernels that sequences use. Each is small, and most lean on the size or the kind of an argument.
//
// `takes` names a kind in operands.js for each parameter. The engine runs `source` as the model, unless there is
// a `model`, which also gets `this.read(list, index)` for a read that may be out of range, and `this.settings`.
// A kernel that `readsCells` guards each such read, and keeps its cells to what any target of `into` can hold.

import { sizeBound } from './size-bound.js';

const LIST = ['list'];

export const KERNELS = {
  scale: {
    takes: ['list', 'scalar'],
    source: 'function (a, s) { return a[(this.thread.x + this.thread.y) % a.length] * s + this.thread.z; }',
  },
  difference: {
    takes: ['list', 'list'],
    source:
      'function (a, b) { return a[this.thread.x % a.length] - b[this.thread.x % b.length] + this.output.x; }',
  },
  gather: {
    takes: ['list', 'list'],
    weight: 3,
    prefers: { checkBounds: true },
    source: 'function (at, a) { return a[at[this.thread.x % at.length] | 0]; }',
    model(at, a) {
      return this.read(a, at[this.thread.x % at.length] | 0);
    },
  },
  weigh: {
    takes: LIST,
    weight: 5,
    constants: { w: 'list', v: 'list', k: 'scalar' },
    source:
      'function (a) { const { w, v, k } = this.constants, { x } = this.thread; return a[x % a.length] + w[x % w.length] * k - v[x % v.length]; }',
  },
  transposed: {
    takes: ['matrix'],
    source: 'function (m) { return m[this.thread.x % m.length][this.thread.y % m[0].length]; }',
  },
  'row-sums': {
    takes: ['matrix'],
    source: 'function (m) { let s = 0; for (const v of m[this.thread.x % m.length]) s += v; return s; }',
  },
  pair: {
    takes: ['list', 'scalar'],
    source: 'function (a, s) { return [a[this.thread.x % a.length], s + this.thread.y]; }',
  },
  row: {
    takes: ['matrix'],
    outputRank: 1,
    source: 'function (m) { return m[this.thread.x]; }',
    // The rule is in language.md, under "Reading arrays".
    model(m) {
      const isVector = m[0].length >= 2 && m[0].length <= 4;
      const isFlat = !isVector || this.output.x === m.length * m[0].length || this.output.x > m.length;
      const { x } = this.thread;
      // A flat read finds its row first, so that is the index that is out of range.
      return isFlat ? (this.read(m, Math.floor(x / m[0].length))[x % m[0].length] ?? 0) : [...m[x]];
    },
  },
  'local-array': {
    takes: ['longList'],
    source:
      'function (q) { const h = new Int32Array(q.length); h[Math.abs(q[0] | 0) % q.length] = 5; return h[this.thread.x % q.length] + h.length; }',
  },
  push: {
    takes: LIST,
    source:
      'function (a) { const l = []; for (const v of a) if (v > 0) l.push(v); l.push(9); return l[this.thread.x % l.length] + l.length; }',
  },
  spread: {
    takes: LIST,
    source: 'function (a) { return Math.max(this.thread.x, ...a) + [...a, 1].length; }',
  },
  destructure: {
    takes: LIST,
    source: 'function (a) { const [p, q = 7, ...rest] = a; return p + 2 * q + rest.length + this.thread.x; }',
  },
  defaults: {
    takes: ['optional', 'optional'],
    source: 'function (a = 5, b = a + 1) { return a + 2 * b + this.thread.x; }',
  },
  kinds: {
    takes: ['optional'],
    source: 'function (a = 4) { return (a ?? 3) + (a === true ? 10 : 0) + (a === 0 ? 20 : 0); }',
  },
  length: {
    takes: ['array'],
    readsNoItems: true,
    source: 'function (a) { return a.length + this.thread.x; }',
  },
  'row-lengths': {
    takes: ['matrix'],
    readsNoItems: true,
    source: 'function (m) { return m[this.thread.x % m.length].length; }',
  },
  slice: {
    takes: ['hostList'],
    source: 'function (a) { const b = a.slice(); b[0] += 250.5; return b[this.thread.x % b.length]; }',
  },
  running: {
    takes: LIST,
    outputRank: 1,
    readsCells: true,
    source:
      'function (a) { const { x } = this.thread; return (Math.abs(a[x % a.length] | 0) + (x > 0 ? this.cells[x - 1] : 1)) % 50; }',
  },
  wavefront: {
    takes: LIST,
    weight: 2,
    outputRank: 2,
    readsCells: true,
    source:
      'function (a) { const { x, y } = this.thread; return Math.abs(a[(x + y) % a.length] | 0) % 7 + Math.max(x > 0 ? this.cells[y][x - 1] : 0, y > 0 ? this.cells[y - 1][x] : 0); }',
  },
  'limited-loop': {
    takes: LIST,
    prefers: { loopMaxIterations: 3 },
    source: 'function (a) { let s = this.thread.x; for (let i = 0; i < a.length; i++) s += a[i]; return s; }',
    model(a) {
      const { loopMaxIterations = Infinity } = this.settings;
      const turns = sizeBound.isLimited ? loopMaxIterations : Infinity;
      return [...a].slice(0, turns).reduce((sum, item) => sum + item, this.thread.x);
    },
  },
};

for (const kernel of Object.values(KERNELS)) {
  const original = new Function(`return ${kernel.source}`)();
  kernel.model ??= original;
  kernel.required = original.length;
}
