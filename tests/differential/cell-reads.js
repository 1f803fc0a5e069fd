// The ways in which a generated recurrence reads `this.cells`, as forms for the table in forms.js.

const AXES = ['x', 'y', 'z'];

/** `@back` is a short way that is seldom 0, and `@aside` a short way in either direction. */
const DISTANCES = {
  back: [
    [12, '1'],
    [4, '2'],
    ...[3, 4, 6, 7].map((distance) => [1, String(distance)]),
    [1, '(@whole & 3)'],
    [1, '(1 + (@whole & 1))'],
    [3, '(#counter & 7)'],
    [1, '(@bool ? 1 : 2)'],
    [0.5, '0.5'],
  ],
  aside: [
    [8, '0'],
    [6, '(-1)'],
    [4, '1'],
    ...[2, 3, 5, 15, '(-2)', '(-5)', '(-9)'].map((distance) => [0.7, String(distance)]),
    [1, '((@whole & 3) - 2)'],
    [3, '(#counter % 3)'],
    [0.5, '1.5'],
  ],
};

/** For each kind of index, its forms along `axis`. */
const indicesAlong = (axis) => ({
  same: [[1, axis]],
  before: [
    [10, `(${axis} - @back)`],
    [1.5, `Math.max(${axis} - @back, 0)`],
  ],
  surelyBefore: [
    [3, `(${axis} - 1)`],
    [1, `(${axis} - 1 - @back)`],
  ],
  near: [
    [10, `(${axis} + @aside)`],
    [1.5, `Math.min(Math.max(${axis} + @aside, 0), this.output.${axis} - 1)`],
  ],
  longBefore: [
    ...[16, 17, 33, 63, 64, 65, 130].map((distance) => [1, `(${axis} - ${distance})`]),
    [2, `(${axis} >> 1)`],
    [2, `(${axis} - 1 - (@whole & 63))`],
    [3, `(${axis} - 1 - Math.abs(#counter))`],
  ],
  any: [
    [2, `(this.output.${axis} - 1 - ${axis})`],
    [2, `((${axis} + @offset + this.output.${axis}) % this.output.${axis})`],
    [2, `(${axis} + @offset)`],
    [1, `(${axis} + 17)`],
    [1, '0'],
    [1, '@whole'],
    [1, '@float'],
    [3, '#counter'],
  ],
});

/** The kinds of index of one read, x first. Each steps back along its last axis, and stays put on further ones. */
const LEFT = ['before'];
const FAR_LEFT = ['longBefore'];
const ABOVE = ['near', 'before'];
const FAR_ABOVE = ['near', 'longBefore'];
const ROW_ABOVE = ['any', 'surelyBefore'];
const BEHIND = ['near', 'near', 'before'];
const PLANE_BEHIND = ['any', 'any', 'surelyBefore'];

/**
 * For each rank, sets of reads that lead to different schedules, as `[weight, reads, mayNeedPlainOrder]`. A read
 * above may be clamped into its own row, so beside one that is far ahead it may need the plain order.
 */
export const PATTERNS = {
  1: [
    [3, [LEFT]],
    [2, [LEFT, FAR_LEFT, ['any']], true],
  ],
  2: [
    [8, [LEFT, ABOVE]],
    [3, [LEFT, ABOVE, FAR_LEFT, FAR_ABOVE]],
    [1, [LEFT, ['near', 'near']]],
    [2, [LEFT, FAR_LEFT]],
    [2, [ABOVE]],
    [1, [ROW_ABOVE]],
    [1, [ABOVE, FAR_ABOVE, ROW_ABOVE], true],
    [2, [LEFT, ROW_ABOVE, ['any', 'any']], true],
  ],
  3: [
    [5, [LEFT, ABOVE, BEHIND]],
    [1, [LEFT, ABOVE]],
    [1, [LEFT, BEHIND]],
    [1, [LEFT]],
    [1, [ROW_ABOVE]],
    [2, [ROW_ABOVE, BEHIND], true],
    [2, [BEHIND, PLANE_BEHIND, ['near', 'near', 'longBefore']]],
    [1, [LEFT, ABOVE, PLANE_BEHIND]],
    [1, [LEFT, ROW_ABOVE, ['any', 'any', 'any']], true],
  ],
};

/** The forms of `@cell`, which is one number from an earlier cell, and of all that it is made of. */
export function cellForms(reads, rank, components) {
  const axes = AXES.slice(0, rank);
  const whole = reads.map((kinds) => {
    const indices = axes.map((axis, i) => `[@${kinds[i] ?? 'same'}_${axis}]`).reverse();
    return [`this.cells${indices.join('')}`, `cellAt(${axes.map((_, i) => `$${i}`).join(', ')})`];
  });
  const parts = components > 1 ? Array.from({ length: components }, (_, i) => `[${i}]`) : [''];
  const lists = {
    ...DISTANCES,
    cell: whole.flatMap(([source, model]) =>
      parts.map((part) => [1, source + part, `float(${model}${part})`]),
    ),
  };
  for (const axis of axes) {
    for (const [kind, forms] of Object.entries(indicesAlong(axis))) lists[`${kind}_${axis}`] = forms;
  }
  return Object.fromEntries(Object.entries(lists).map(([type, leaves]) => [type, { leaves }]));
}
