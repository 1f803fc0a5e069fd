// Makes a failing program smaller, one step at a time, for as long as it still fails.
import { node } from './tree.js';

const SIMPLEST = {
  whole: ['0', '1', 'x'],
  float: ['0', '1'],
  bool: ['true', 'false'],
  column: ['x'],
  row: ['y'],
  slot: ['0'],
  offset: ['1'],
  bound: ['2'],
  divisor: ['2'],
  back: ['1'],
  aside: ['0'],
};

const descendants = (tree) => tree.children.flatMap((child) => [child, ...descendants(child)]);

/** Every tree that differs from `tree` by one simpler part, the boldest first. */
function* simpler(tree) {
  const withChildren = (children) => ({ ...tree, children });
  const constants = SIMPLEST[tree.type] ?? [];
  if (!constants.includes(tree.source)) yield* constants.map((source) => node(tree.type, source));
  if (tree.type === 'block') {
    for (let i = tree.children.length - 1; i >= 0; i--) {
      if (tree.children[i].type !== 'fixed') yield withChildren(tree.children.toSpliced(i, 1));
    }
  } else {
    yield* descendants(tree).filter(({ type }) => type === tree.type);
  }
  for (const [i, child] of tree.children.entries()) {
    for (const smaller of simpler(child)) yield withChildren(tree.children.with(i, smaller));
  }
}

function* candidates(program) {
  const { calls } = program;
  if (calls.length > 1) yield* calls.map((_, i) => ({ ...program, calls: calls.toSpliced(i, 1) }));
  if (program.fold) yield { ...program, fold: undefined };
  for (const body of simpler(program.body)) yield { ...program, body };
}

/** `fails` may reject for a program that is not sound, such as one that lost a declaration. */
export async function shrink(program, fails, deadline) {
  const stillFails = (candidate) => fails(candidate).catch(() => false);
  // After a step, the search goes on from the same place: what failed to shrink before it seldom will now.
  for (let skip = 0, isFresh = true; Date.now() < deadline;) {
    let position = 0;
    let smaller;
    for (const candidate of candidates(program)) {
      if (position++ < skip || Date.now() > deadline || !(await stillFails(candidate))) continue;
      smaller = candidate;
      break;
    }
    if (!smaller && isFresh) break;
    [program, skip, isFresh] = smaller ? [smaller, position - 1, false] : [program, 0, true];
  }
  return program;
}
