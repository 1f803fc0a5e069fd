// What the cases of recurrences share. Data are small whole numbers, so that no order of rounding matters.
import { runInJavaScript } from '../../harness/reference.js';
import { nested, randomFrom } from './array-model.js';

/** Nested lists of `shape`, of numbers from 0 to below `limit`. */
export function numbers(shape, limit, seed = 1) {
  const random = randomFrom(seed);
  return nested(shape, () => random.below(limit));
}

export const letters = (length, seed) => Uint8Array.from(numbers([length], 4, seed));

export function editDistance(a, b) {
  const { x, y } = this.thread;
  if (x === 0 || y === 0) return x + y;
  const replaced = this.cells[y - 1][x - 1] + (a[y - 1] === b[x - 1] ? 0 : 1);
  return Math.min(replaced, this.cells[y - 1][x] + 1, this.cells[y][x - 1] + 1);
}

/** The output and the arguments of `editDistance`, and its right result. */
export function editProblem(width, height) {
  const [output, args] = [
    [width, height],
    [letters(Math.max(height - 1, 1), 2), letters(Math.max(width - 1, 1), 3)],
  ];
  return { output, args, want: runInJavaScript(editDistance, args, { output }) };
}

/** Checks `kernel` against the nested loop, and that `explain` names the `schedule` and, on the CPU, the `tile`. */
export function recurrence(name, kernel, { output, args = () => [], schedule, tile, variants, ...more }) {
  return {
    name,
    variants,
    async run({ gpu, mode, settings, expect }) {
      const values = args();
      const all = { ...settings, output, ...more.settings };
      const made = gpu.createKernel(kernel, all);
      expect(await made(...values), runInJavaScript(kernel, values, { ...all, components: more.components }));
      const explained = made.explain(...values);
      if (schedule)
        expect(
          explained.notes.find((note) => note.startsWith('schedule: ')),
          schedule,
        );
      if (tile && mode === 'cpu') expect(explained.tile, tile);
    },
  };
}
