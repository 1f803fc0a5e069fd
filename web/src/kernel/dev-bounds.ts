// Mode 'dev' under `checkBounds`: arguments and constants that throw for a read out of range.

import { isList } from '../values/checks';

const arraysOfGuards = new WeakMap<object, unknown>();

/** `thread()` says which cell is being computed. Anything but an array is returned as it is. */
export function guarded(value: unknown, name: string, thread: () => string): unknown {
  if (!isList(value)) return value;
  const guard = new Proxy(value, {
    get(array, key) {
      const isIndex = typeof key === 'string' && String(Number(key)) === key;
      const index = isIndex ? Math.trunc(Number(key)) : 0;
      if (isIndex && !(index >= 0 && index < array.length))
        throw new RangeError(`Index ${index} is out of bounds for '${name}' in thread ${thread()}`);
      const member: unknown = Reflect.get(array, key);
      // A typed array's methods refuse a proxy for `this`.
      return typeof member === 'function' && key !== 'constructor'
        ? member.bind(array)
        : guarded(member, name, thread);
    },
  });
  arraysOfGuards.set(guard, value);
  return guard;
}

export const unguarded = (value: unknown): unknown => arraysOfGuards.get(value as object) ?? value;
