// A random kernel that reads `this.cells`. Its results are kept small, since each feeds all that follow.
import { REDUCTIONS } from '../harness/reference.js';
import { chooseCalls } from './calls.js';
import { PATTERNS, cellForms } from './cell-reads.js';
import { Scope } from './expressions.js';
import { FORMS } from './forms.js';
import { Generator } from './generate.js';
import { seeded } from './random.js';
import { block, node } from './tree.js';

/** Either side of a strip's 16 rows, and of a workgroup's 64 lanes and steps. */
const SHORT = [1, 2, 3, 4, 5, 7, 8, 9, 15, 16, 17, 19];
const MEDIUM = [20, 31, 32, 33, 37, 48, 50];
const LONG = [63, 64, 65, 70, 127, 129, 140, 257, 270];

const SHAPES = {
  1: [[SHORT], [MEDIUM], [LONG], [[1023, 1025, 1100]]],
  2: [
    [SHORT, SHORT],
    [MEDIUM, MEDIUM],
    [LONG, MEDIUM],
    [LONG, SHORT],
    [SHORT, LONG],
    [MEDIUM, LONG],
    [LONG, LONG.slice(0, 6)],
  ],
  3: [
    [SHORT, SHORT, SHORT],
    [MEDIUM, MEDIUM, SHORT.slice(0, 5)],
    [LONG, SHORT, SHORT.slice(0, 4)],
    [SHORT, LONG, SHORT.slice(0, 4)],
    [SHORT.slice(0, 6), SHORT.slice(0, 6), LONG],
  ],
};

const chooseOutput = (random, { rank }) => random.pick(SHAPES[rank]).map((sizes) => random.pick(sizes));

/** Scores that grow with the grid, which the compiler must bound, and sums that a remainder keeps small. */
const WHOLE_RESULTS = [
  [
    4,
    '((@cell + @cell + tally + x + 3 * y + 1) % 251)',
    'int32(int32($0 + $1 + tally) + x + 3 * y + 1) % 251',
  ],
  [2, '((@cell * 3 + @whole + 1) & 255)', '(int32($0 * 3 + $1 + 1) & 255)'],
  [3, 'Math.max(@cell + (@bool ? 2 : -1), @cell - 1, tally & 7)'],
  [2, 'Math.min(@cell + 1, @cell + (tally & 3) + (x + y) % 3)'],
];

const FRACTIONAL_RESULTS = [
  [3, '((@cell + total + 0.25 + x) % 32)', 'float(float(float(float($0 + total) + 0.25) + x) % 32)'],
  [2, 'Math.max(@cell + list[x], @cell - 0.5)', 'float(Math.max($0 + at(list, x), $1 - 0.5))'],
  [1, '((@cell - @cell + grid[y][x]) % 16)', 'float(float(float($0 - $1) + at(grid, y, x)) % 16)'],
];

/** Forms that would make most cells unpromised, since one such cell spoils all that read it. */
const isRisky = ([, source]) => /[%/] @whole|<<|imul|>>> 0|\*\*/.test(source);

function formsFor({ reads, rank, components, isWhole }) {
  const withCells = ({ inner, leaves }, read) => ({
    inner: [...inner.filter((form) => !isRisky(form)), [12, read]],
    leaves: [...leaves, [4, read]],
  });
  const number = isWhole ? WHOLE_RESULTS : FRACTIONAL_RESULTS;
  const vector = `[${new Array(components).fill('@number').join(', ')}]`;
  return {
    ...cellForms(reads, rank, components),
    whole: withCells(FORMS.whole, isWhole ? '@cell' : '(@cell | 0)'),
    float: withCells(FORMS.float, '@cell'),
    number: { leaves: number },
    result: { leaves: components > 1 ? [[1, vector]] : number },
  };
}

class RecurrenceGenerator extends Generator {
  kernel() {
    const { random, style } = this;
    const scope = new Scope(random, style);
    scope.declare('total', 'float', 'letFloat');
    scope.declare('tally', 'whole', 'letWhole');
    const result = (at) => at.expression('result', 2);
    const place = { depth: style.nesting, loops: [], result };
    return block([
      node('fixed', 'const { x, y, z } = this.thread;'),
      node('statement', 'let total = 0;'),
      node('statement', 'let tally = 0;'),
      ...Array.from({ length: style.length }, () => this.statement(scope, place)),
      node('fixed', 'return $0;', [result(scope)]),
    ]);
  }
}

export function generateRecurrence(seed) {
  const random = seeded(seed);
  const rank = random.pick([1, 2, 2, 2, 2, 2, 3, 3]);
  const [, reads, mayNeedPlainOrder] = random.weighted(
    PATTERNS[rank].map((pattern) => [pattern[0], pattern]),
  );
  const style = {
    rank,
    reads,
    components: random.pick([1, 1, 1, 1, 1, 2, 3, 4]),
    isWhole: random.chance(0.65),
    length: random.pick([0, 0, 1, 1, 2, 3]),
    nesting: random.between(1, 2),
    depth: 1,
    hasSpecials: random.chance(0.05),
    hasArrays: random.chance(0.2),
  };
  style.forms = formsFor(style);
  return {
    seed,
    body: new RecurrenceGenerator(random, style).kernel(),
    components: style.components,
    mayNeedPlainOrder,
    fold: random.chance(0.6) ? random.pick(REDUCTIONS) : undefined,
    ...chooseCalls(random, style, chooseOutput),
  };
}
