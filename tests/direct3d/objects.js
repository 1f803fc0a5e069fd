// WebGL's objects, where OpenGL has numbers.
import { callForOutput, post } from './wire.js';

/** OpenGL uses a deleted object's number again. Under this one ANGLE raises an error, as WebGL must. */
const NO_SUCH_OBJECT = 0x7fffffff;

export class GlObject {
  constructor(id) {
    this.id = id;
  }

  /** What wire.js sends. */
  valueOf() {
    return this.id;
  }

  invalidate() {
    this.id = NO_SUCH_OBJECT;
  }
}

/** The objects of one context. */
export class ObjectTable {
  #objects = new Map();

  add(kind, id) {
    const object = new GlObject(id);
    this.#objects.set(`${kind} ${id}`, object);
    return object;
  }

  find(kind, id) {
    return this.#objects.get(`${kind} ${id}`) ?? null;
  }

  invalidateAll() {
    for (const object of this.#objects.values()) object.invalidate();
  }
}

/** The methods of a kind that OpenGL makes with `glGen`. `suffix` is that of the extension that brings it. */
export const methodsOfKind = (kind, suffix = '') => ({
  [`create${kind}${suffix}`]: ({ objects }) => objects.add(kind, callForOutput(`glGen${kind}s${suffix}`, 1)),
  [`bind${kind}${suffix}`]: (_, ...args) => post(`glBind${kind}${suffix}`, ...args),
  [`delete${kind}${suffix}`](_, object) {
    if (!object) return;
    post(`glDelete${kind}s${suffix}`, 1, Int32Array.of(object.id));
    object.invalidate();
  },
});
