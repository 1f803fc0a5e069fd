// `kernel.reduce`: checks what it is given, and shapes the answer. native/arrays/totals.h does the rest.

import { extremeAt } from '../arrays/algorithms';
import { refuseWhileRecording } from '../arrays/recording';
import { CELLS } from '../data/elements';
import type { CellType, Fold } from '../engine';
import { toChoice } from '../values/checks';

const FOLDS: Fold[] = ['sum', 'min', 'max', 'argmin', 'argmax', 'last'];

/** What `reduce` needs of a kernel. */
interface Source {
  readonly size: number[];
  readonly cellType: CellType;
  readonly asyncMode: boolean;
  readonly graphical: boolean;
  readonly subKernels: unknown;
  track<Result>(start: () => Result | Promise<Result>): Promise<Result>;
  total(args: unknown[], fold: Fold, isAwaited: boolean): number[] | Promise<number[]>;
}

function answerOf(numbers: number[], fold: Fold, size: number[], cellType: CellType): unknown {
  const [value, index, components] = numbers;
  if (!fold.startsWith('arg')) return numbers.length > 1 ? new CELLS[cellType](numbers) : value;
  return extremeAt(value, index, [...size].reverse().concat(components > 1 ? components : []));
}

export function reducerOf(kernel: Source, name: unknown): (...args: unknown[]) => unknown {
  const fold = toChoice(name, 'The name of a reduction', FOLDS);
  return (...args) => {
    refuseWhileRecording('kernel.reduce');
    const start = (isAwaited: boolean) => {
      if (kernel.graphical || kernel.subKernels)
        throw new Error('A graphical kernel or a kernel map cannot be reduced');
      const { size, cellType } = kernel;
      const numbers = kernel.total(args, fold, isAwaited);
      const answer = (arrived: number[]) => answerOf(arrived, fold, size, cellType);
      return Array.isArray(numbers) ? answer(numbers) : numbers.then(answer);
    };
    return kernel.asyncMode ? kernel.track(() => start(true)) : start(false);
  };
}
