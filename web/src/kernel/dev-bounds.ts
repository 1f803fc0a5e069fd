// Mode 'dev' under `checkBounds`: arguments and constants that throw for a read out of range.

import { isList } from '../values/checks';

const arraysOfGuards = new WeakMap<object, unknown>();

/** The index that `key` is, if it is one. With a `thread`, which names the cell in hand, it must be in range. */
export function indexOf(
  key: string | symbol,
  length = 0,
  name = '',
  thread?: (() => string) | null,
): number | undefined {
  if (typeof key !== 'string' || String(Number(key)) !== key) return undefined;
  const index = Math.trunc(Number(key));
  if (thread && !(index >= 0 && index < length))
    throw new RangeError(`Index ${index} is out of bounds for '${name}' in thread ${thread()}`);
  return index;
}

/** Anything but an array is returned as it is. */
export function guarded(value: unknown, name: string, thread: () => string): unknown {
  if (!isList(value)) return value;
  const guard = new Proxy(value, {
    get(array, key) {
      indexOf(key, array.length, name, thread);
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
