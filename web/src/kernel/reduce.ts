// `kernel.reduce`: checks what it is given, and shapes the answer. native/arrays/totals.h does the rest.

import { extremeAt } from '../arrays/device-array';
import type { Fold } from '../engine';
import { refuse } from '../values/checks';
import { refuseRecordedReduce } from '../values/interception';

const FOLDS: Fold[] = ['sum', 'min', 'max', 'argmin', 'argmax', 'last'];

/** What `reduce` needs of a kernel. */
interface Source {
  readonly size: number[];
  readonly asyncMode: boolean;
  readonly graphical: boolean;
  readonly subKernels: unknown;
  track<Result>(start: () => Result | Promise<Result>): Promise<Result>;
  total(args: unknown[], fold: Fold, isAwaited: boolean): number[] | Promise<number[]>;
}

function answerOf(numbers: number[], fold: Fold, size: number[]): unknown {
  const [value, index, components] = numbers;
  if (!fold.startsWith('arg')) return numbers.length > 1 ? Float32Array.from(numbers) : value;
  return extremeAt(value, index, [...size].reverse().concat(components > 1 ? components : []));
}

export function reducerOf(kernel: Source, name: unknown): (...args: unknown[]) => unknown {
  const fold =
    FOLDS.find((known) => known === name) ??
    refuse('The name of a reduction', `'${FOLDS.join("' or '")}'`, name);
  return (...args) => {
    refuseRecordedReduce();
    const start = (isAwaited: boolean) => {
      if (kernel.graphical || kernel.subKernels)
        throw new Error('A graphical kernel or a kernel map cannot be reduced');
      const { size } = kernel;
      const numbers = kernel.total(args, fold, isAwaited);
      const answer = (arrived: number[]) => answerOf(arrived, fold, size);
      return Array.isArray(numbers) ? answer(numbers) : numbers.then(answer);
    };
    return kernel.asyncMode ? kernel.track(() => start(true)) : start(false);
  };
}
