// A random kernel that walks long local arrays, with whole numbers that in some cells outgrow 2^27. The CPU keeps
// such arrays as vectors, and computes such a cell a second time.
import { chooseCalls } from './calls.js';
import { Scope } from './expressions.js';
import { FORMS } from './forms.js';
import { Generator } from './generate.js';
import { seeded } from './random.js';
import { block, node } from './tree.js';

const LARGE = [
  2 ** 27 - 1,
  2 ** 27,
  -(2 ** 27) - 1,
  2 ** 26 + 1,
  2 ** 28 + 3,
  2 ** 30 - 5,
  16777217,
  5000011,
];

const STEPS = [
  [6, '#long[@spot] = @whole;'],
  [3, 'if (@bool) #long[@spot] = @whole;'],
  [
    3,
    '#long[@spot] = Math.max(#long[@spot] + @whole, tally);',
    '#long[$0] = int32(Math.max(int32(add(whole(at(#long, $1)), $2)), tally));',
  ],
  [3, 'tally += #long[@spot];', 'tally = int32(add(tally, whole(at(#long, $0))));'],
  [2, 'tally += @large;', 'tally = int32(add(tally, $0));'],
  [2, 'tally = (tally + @whole) | 0;', 'tally = whole(wraps(add(tally, $0)) | 0);'],
  [
    2,
    'for (let k = 0; k < 9 && tally < @large; k++) tally += @large;',
    'for (let k = 0; k < 9 && tally < $0; k++) tally = int32(add(tally, $1));',
  ],
];

const forms = {
  whole: {
    inner: [...FORMS.whole.inner, [25, '#long[@spot]', 'whole(at(#long, $0))']],
    leaves: [...FORMS.whole.leaves, [4, '@large'], [8, '#long[@spot]', 'whole(at(#long, $0))']],
  },
  large: {
    leaves: [
      ...LARGE.map((number) => [
        1,
        `(x % 5 === 2 ? ${number} : keys[x])`,
        `whole(x % 5 === 2 ? ${number} : at(keys, x))`,
      ]),
      [4, '(keys[x] * 9000001)', 'int32(whole(at(keys, x)) * 9000001)'],
      [2, '(n * 3000017)', 'int32(n * 3000017)'],
    ],
  },
  spot: {
    leaves: [
      [12, '#counter'],
      [5, '(#counter - 1)'],
      [2, '(#counter + 1)'],
      [1, '(#counter + (x & 1))'],
      [1, 'count'],
      [1, '0'],
      [0.5, '(@whole & 31)'],
    ],
  },
  end: {
    leaves: [
      [5, '#long.length'],
      [1, '(#long.length + 2)'],
      [1, 'count'],
      [2, '(20 + x % 7)'],
    ],
  },
};

class OwnRowsGenerator extends Generator {
  assignment(scope) {
    return this.random.chance(0.8) ? scope.choose('statement', STEPS, 2) : super.assignment(scope);
  }

  longArray(scope) {
    const name = this.fresh('row');
    const type = this.random.pick(['Int32Array', 'Int32Array', 'Int32Array', 'Uint32Array', 'Int16Array']);
    const length = this.random.pick([33, 40, 70, 300, 'list.length', 'right.length + 30']);
    scope.declare(name, 'long');
    return node('statement', `const ${name} = new ${type}(${length});`);
  }

  walk(scope, place) {
    const [name, label] = [this.fresh('i'), this.fresh('loop')];
    const inner = scope.nested();
    inner.declare(name, 'counter');
    const head = this.random.pick([
      `for (let ${name} = 0; ${name} < $0; ${name}++)`,
      `for (let ${name} = 1; ${name} < $0; ${name}++)`,
      `for (let ${name} = $0 - 1; ${name} >= 0; ${name}--)`,
    ]);
    const body = this.block(inner, { ...place, loops: [label] });
    return node('statement', `${label}: ${head} {\n$1\n}`, [scope.expression('end'), body]);
  }

  /** Every element shows in the result. */
  digest(name) {
    const loop = `for (let i = 0; i < ${name}.length; i++) tally = (Math.imul(tally, 31) + ${name}[i]) | 0;`;
    return node('statement', loop, [], loop.replace(/tally = (.*);/, 'tally = whole($1);'));
  }

  kernel() {
    const { random, style } = this;
    const scope = new Scope(random, style);
    scope.declare('tally', 'whole', 'letWhole');
    const arrays = Array.from({ length: random.between(1, 2) }, () => this.longArray(scope));
    const names = scope.variables.filter(({ roles }) => roles.includes('long')).map(({ name }) => name);
    const result = () => node('result', '[tally & 0xffff, tally >> 16]');
    const place = { depth: style.nesting, loops: [], result };
    return block([
      node('fixed', 'const { x, y, z } = this.thread;'),
      node('statement', 'let tally = 0;'),
      ...arrays,
      ...Array.from({ length: style.length }, () => this.walk(scope, place)),
      ...names.filter(() => random.chance(0.6)).map(this.digest),
      node('fixed', 'return $0;', [result()]),
    ]);
  }
}

export function generateOwnRows(seed) {
  const random = seeded(seed);
  const style = {
    forms,
    rank: random.pick([1, 1, 2]),
    length: random.between(1, 3),
    nesting: random.between(1, 2),
    depth: random.between(1, 2),
    hasEdges: random.chance(0.2),
  };
  return { seed, body: new OwnRowsGenerator(random, style).kernel(), ...chooseCalls(random, style) };
}
