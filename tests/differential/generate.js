// A random kernel, with its settings and calls, from a seed. Every loop ends, whatever the values.
import { chooseCalls } from './calls.js';
import { Scope } from './expressions.js';
import { seeded } from './random.js';
import { block, indent, node, render } from './tree.js';

const MUTABLE = { whole: 'letWhole', float: 'letFloat', bool: 'letBool', vector: 'letVector' };
const TYPED_ARRAYS = ['Int32Array', 'Int16Array', 'Uint8Array', 'Int8Array', 'Uint8ClampedArray'];

const ASSIGNMENTS = [
  [4, '#letWhole = @whole;'],
  [4, '#letWhole += @whole;', '#letWhole = int32(add(#letWhole, $0));'],
  [2, '#letWhole++;', 'int32(++#letWhole);'],
  [
    2,
    '#letWhole = (#letWhole * 31 + @whole) % 1009;',
    '#letWhole = int32(add(int32(#letWhole * 31), $0)) % 1009;',
  ],
  [1, '#letWhole ^= #letWhole << @shift;', '#letWhole = whole(#letWhole ^ whole(#letWhole << $0));'],
  [
    1,
    '#letWhole = Math.imul(#letWhole ^ @whole, @literal);',
    '#letWhole = whole(Math.imul(whole(#letWhole ^ $0), whole($1)));',
  ],
  [3, '#letFloat = @float;'],
  [10, '#letFloat += @float;', '#letFloat = float(add(#letFloat, $0));'],
  [2, '#letFloat = Math.max(#letFloat, @float);'],
  [2, '#letBool = @bool;'],
  [5, '#wholes[@whole & 3] = @whole;'],
  [5, '#floats[@whole & 3] = @float;'],
  [2, '#floats[2] += @float;', '#floats[2] = float(add(#floats[2], $0));'],
  [8, '#letVector = @vector;'],
  [4, '[#letVector, spare] = [spare, #letVector];'],
  [3, '#vector[1] = @float;'],
  [4, '#rows[@whole & 1] = @vector;'],
  [4, '#rows[@whole & 1][@whole & 1] = @float;'],
  [4, 'if (#stack.length < 9) #stack.push(@whole);'],
  [2, '#letWhole ^= #stack.pop() ?? 0;', '#letWhole = whole(#letWhole ^ (#stack.pop() ?? 0));'],
];

/** `[weight, head]`, where NAME is the counter. */
const LOOP_HEADS = [
  [10, 'for (let NAME = 0; NAME < @bound; NAME++)'],
  [3, 'for (let NAME = -1; NAME <= 1; NAME++)'],
  [1, 'for (let NAME = -2; NAME <= 2; NAME++)'],
  [2, 'for (let NAME = Math.floor(@bound); NAME > 0; NAME--)'],
  [1, 'for (let NAME = x % 3; NAME <= @bound; NAME += 2)'],
  [1, 'for (let NAME = 1; NAME < @bound; NAME *= 2)'],
  [2, 'for (let NAME = 0; NAME < @bound && @bool; NAME++)'],
  [1, 'for (const NAME of [3, 0, 5])'],
];

export class Generator {
  names = 0;

  constructor(random, style) {
    Object.assign(this, { random, style });
  }

  fresh(prefix) {
    return prefix + this.names++;
  }

  /** `place` says where a jump may go: `{ depth, loops: labels, inSwitch, result: scope => node }`. */
  block(outer, place, length = this.random.between(1, 3)) {
    const scope = outer.nested();
    return block(Array.from({ length }, () => this.statement(scope, { ...place, depth: place.depth - 1 })));
  }

  statement(scope, place) {
    const nests = place.depth > 0 ? 1 : 0;
    const kind = this.random.weighted([
      [8, this.assignment],
      [3, this.declaration],
      [this.style.hasArrays ? 1.5 : 0, this.array],
      [place.loops.length > 0 ? 2 : 0.6, this.jump],
      [3 * nests, this.branch],
      [(place.loops.length < 2 ? 4 : 0.3) * nests, this.loop],
      [0.6 * nests, this.switch],
      [place.loops.length === 0 ? 0.8 * nests : 0, this.function],
    ]);
    return kind.call(this, scope, place);
  }

  assignment(scope) {
    return scope.choose('statement', ASSIGNMENTS, this.style.depth + 1);
  }

  declaration(
    scope,
    _,
    type = this.random.weighted([
      [4, 'whole'],
      [4, 'float'],
      [1, 'bool'],
      [this.style.hasVectors ? 4 : 0, 'vector'],
    ]),
  ) {
    const name = this.fresh(type[0]);
    const keyword = this.random.pick(['let', 'let', 'var', 'const']);
    const statement = node('statement', `${keyword} ${name} = $0;`, [scope.expression(type)]);
    scope.declare(name, type, keyword === 'const' ? '' : MUTABLE[type]);
    return statement;
  }

  array(scope) {
    const name = this.fresh('a');
    const length = this.random.pick([4, 4, 5, 20]);
    const [role, value] = this.random.pick([
      ['wholes', '[@whole, @whole, @whole, @whole]'],
      ['wholes', `new ${this.random.pick(TYPED_ARRAYS)}(${length})`],
      ['floats', '[@float, @float, @float, @float]'],
      ['floats', `new Array(${length}).fill(@float)`],
      ['floats', `new Float32Array(${length})`],
      ['stack', '[]'],
    ]);
    const statement = scope.choose('statement', [[1, `const ${name} = ${value};`]], 2);
    scope.declare(name, role);
    return statement;
  }

  jump(scope, { loops, inSwitch, result }) {
    const test = scope.expression('bool');
    const jumps = loops.flatMap((label) => [`break ${label}`, `continue ${label}`, 'break', 'continue']);
    if (inSwitch) jumps.push('break');
    if (jumps.length > 0 && this.random.chance(0.8))
      return node('statement', `if ($0) ${this.random.pick(jumps)};`, [test]);
    return node('statement', 'if ($0) return $1;', [test, result(scope)]);
  }

  branch(scope, place) {
    const parts = [scope.expression('bool'), this.block(scope, place)];
    if (this.random.chance(0.5)) return node('statement', 'if ($0) {\n$1\n}', parts);
    return node('statement', 'if ($0) {\n$1\n} else {\n$2\n}', [...parts, this.block(scope, place)]);
  }

  loop(scope, place) {
    const [name, label] = [this.fresh('i'), this.fresh('loop')];
    const inner = scope.nested();
    inner.declare(name, 'counter');
    const body = this.block(inner, { ...place, loops: [...place.loops, label] });
    if (this.random.chance(0.2)) {
      const form = this.random.pick([
        `while (${name}++ < 6 && $0) {\n$1\n}`,
        `do {\n$1\n} while (++${name} < 5 && $0);`,
      ]);
      return node('statement', `let ${name} = 0;\n${label}: ${form}`, [inner.expression('bool'), body]);
    }
    const head = scope.choose(
      'head',
      LOOP_HEADS.map(([weight, text]) => [weight, text.replaceAll('NAME', name)]),
      2,
    );
    return node('statement', `${label}: $0 {\n$1\n}`, [head, body]);
  }

  switch(scope, place) {
    const labels = ['case 0', 'case 1', 'case 3'];
    labels.splice(this.random.between(0, 3), this.random.between(0, 1), 'default');
    const cases = labels.map(
      (label, i) => `${label}: {\n$${i + 1}\n}${this.random.chance(0.6) ? ' break;' : ''}`,
    );
    const bodies = labels.map(() => this.block(scope, { ...place, inSwitch: true }, 1));
    return node('statement', `switch ($0 & 3) {\n${cases.join('\n')}\n}`, [
      scope.expression('whole'),
      ...bodies,
    ]);
  }

  function(scope, { depth }) {
    const [name, whole, float] = [this.fresh('g'), this.fresh('w'), this.fresh('f')];
    // It calls no other, so that inlining stays small.
    const inner = new Scope(
      this.random,
      this.style,
      scope.variables.filter(({ roles }) => !roles.includes('function')),
    );
    inner.declare(whole, 'whole', 'letWhole');
    inner.declare(float, 'float');
    const result = (at) => at.expression('whole');
    const parts = [this.block(inner, { depth: Math.min(depth, 2), loops: [], result }), result(inner)];
    scope.declare(name, 'function');
    return node('statement', `const ${name} = (${whole}, ${float}) => {\n$0\nreturn $1;\n};`, parts);
  }

  kernel() {
    const { random, style } = this;
    const scope = new Scope(random, style);
    const first = [
      node('fixed', 'const { x, y, z } = this.thread;'),
      node('statement', 'let total = $0;', [
        random.chance(0.6) ? node('float', '0') : scope.expression('float', 1),
      ]),
      node('statement', 'let tally = $0;', [
        random.chance(0.5) ? node('whole', '0') : scope.expression('whole', 1),
      ]),
    ];
    scope.declare('total', 'float', 'letFloat');
    scope.declare('tally', 'whole', 'letWhole');
    if (style.hasVectors) {
      first.push(node('statement', 'let spare = [1, 2, 3];'), this.declaration(scope, {}, 'vector'));
      scope.declare('spare', 'vector', 'letVector');
      first.push(scope.choose('statement', [[1, 'const rows = [@vector, @vector];']], 1));
      scope.declare('rows', 'rows');
    }

    // A cell is a float32, so the low bits of a whole number are shown by themselves.
    const results = style.returnsVector
      ? [[1, '[total, tally & 0xffff, tally >> 16, @float]']]
      : [
          [3, '(total + (tally % 251))', 'float(add(total, tally % 251))'],
          [2, '(total + @float)', 'float(add(total, $0))'],
          [style.hasEdges ? 6 : 1, '((tally ^ @whole) % 65521)', '(whole(tally ^ $0) % 65521)'],
          [style.hasEdges ? 3 : 1, '(@whole % 65521)'],
          [1, 'total'],
        ];
    const result = (at) => at.choose('result', results, style.depth + 1);
    const place = { depth: style.nesting, loops: [], result };
    const rest = Array.from({ length: style.length }, () => this.statement(scope, place));
    return block([...first, ...rest, node('fixed', 'return $0;', [result(scope)])]);
  }
}

export function generate(seed, wishes = {}) {
  const random = seeded(seed);
  // Short kernels on large grids are the ones that get tiled.
  const isLarge = random.chance(0.25);
  const style = {
    isLarge,
    rank: random.weighted([
      [3, 1],
      [6, 2],
      [1, 3],
    ]),
    length: isLarge ? random.between(0, 2) : random.between(1, 7),
    nesting: random.between(1, isLarge ? 2 : 3),
    depth: random.between(1, isLarge ? 2 : 3),
    hasEdges: random.chance(0.3),
    hasSpecials: random.chance(0.15),
    hasArrays: random.chance(0.3),
    hasVectors: random.chance(0.15),
    returnsVector: random.chance(0.2),
    ...wishes,
  };
  return { seed, body: new Generator(random, style).kernel(), ...chooseCalls(random, style) };
}

/** The kernel's text, and the names of the inputs that it takes. */
export function sourceOf({ body, calls }) {
  const text = render(body, 'source');
  const parameters = Object.keys(calls[0].inputs).filter((name) => new RegExp(`\\b${name}\\b`).test(text));
  return { source: indent(`function (${parameters.join(', ')}) {\n${text}\n}`), parameters };
}
