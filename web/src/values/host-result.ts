// A pipeline result on the CPU: the plain arrays, with a texture's methods hidden on them, so that one program
// runs in every mode.

import { isObject } from './checks';
import type { Values } from '../data/results';
import { copyOf, rowsOf } from './rows';
import { unreadRowsOf } from './unread-rows';

const METHODS = {
  toArray(this: Values): Values {
    return unreadRowsOf(this)?.toArray() ?? copyOf(this);
  },
  clone(this: Values): Values {
    return asHostResult(METHODS.toArray.call(this));
  },
  clear(this: Values): void {
    for (const row of rowsOf(this)) (row as Float32Array).fill(0);
  },
  delete(): void {
    // The garbage collector frees plain arrays.
  },
};

const HIDDEN_METHODS = Object.fromEntries(
  Object.entries(METHODS).map(([name, value]) => [name, { value, writable: true, configurable: true }]),
);

export const asHostResult = (values: Values): Values => Object.defineProperties(values, HIDDEN_METHODS);

export const isHostResult = (value: unknown): boolean => isObject(value) && value.toArray === METHODS.toArray;
