// Brackets on an object that is not an array. The proxy is at the end of the prototype chain, so only a name that
// nothing else has reaches it, and methods cost what they always do.

export const readItem = Symbol('readItem');
export const writeItem = Symbol('writeItem');

/** What a miscalculated index turns into is taken for one too, so that it is refused. */
function toIndex(key: string | symbol): number | undefined {
  if (typeof key === 'symbol') return undefined;
  const index = Number(key);
  return !Number.isNaN(index) || key === 'NaN' || key === 'undefined' || key === 'null' ? index : undefined;
}

export abstract class Indexable {
  /** @internal */
  abstract [readItem](index: number): unknown;
  /** @internal */
  abstract [writeItem](index: number, value: unknown): void;
}

const brackets: ProxyHandler<object> = {
  get(base, key, receiver: Indexable): unknown {
    const index = toIndex(key);
    return index === undefined ? Reflect.get(base, key, receiver) : receiver[readItem](index);
  },
  set(base, key, value, receiver: Indexable) {
    const index = toIndex(key);
    if (index === undefined) return Reflect.set(base, key, value, receiver);
    receiver[writeItem](index, value);
    return true;
  },
};

Object.setPrototypeOf(Indexable.prototype, new Proxy({}, brackets));
