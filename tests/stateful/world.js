// All that a sequence has made so far. Each thing holds the library's object as `real`, beside its model.

/** Thrown by a step that makes no sense here, or whose result the manual leaves open, before it does anything. */
export class Skip extends Error {}

const SKIP = new Skip();

export function skipUnless(condition) {
  if (!condition) throw SKIP;
}

/** Names are few and are used again, so that a step still finds something when earlier ones are shrunk away. */
const NAMES = {
  kernel: ['k0', 'k1', 'k2'],
  host: ['a0', 'a1'],
  texture: ['t0', 't1', 't2'],
  device: ['m0', 'm1', 'm2', 'm3'],
  pipeline: ['p0'],
};

export class World {
  #things = new Map();

  /** Every texture and every device array's storage, named or not. */
  textures = [];
  storages = [];

  /** `{ answer, expectation, take }` for each promise in flight. */
  pending = [];

  /** The expectations of the calls that nobody awaited, since the last `finish`. */
  abandoned = [];

  /** `{ claim, real, value }` for each result that the caller owns, which nothing later may change. */
  results = [];

  /** The calls of fresh kernels that are put off until the end, as functions. */
  freshCalls = [];

  /** `reference` is another instance, for fresh kernels: making them must not disturb the one under test. */
  constructor({ GPU, mode, without, reference, rolls, exportDevice }) {
    Object.assign(this, { GPU, mode, without, reference, rolls, exportDevice });
    this.gpu = new GPU({ mode });
    this.isGPU = mode !== 'cpu';
    this.isWebGPU = mode === 'webgpu';
  }

  allows = (name) => !this.without.includes(name);

  get(name) {
    const thing = this.#things.get(name);
    skipUnless(thing && !thing.isRetired);
    return thing;
  }

  set(name, thing) {
    this.#things.set(name, thing);
  }

  /** The names of the things of this kind that `fits` accepts. */
  names(kind, fits = () => true) {
    return NAMES[kind].filter((name) => {
      const thing = this.#things.get(name);
      return thing && !thing.isRetired && fits(thing);
    });
  }

  all = (kind) => this.names(kind).map((name) => this.get(name));

  pick(random, kind, fits) {
    const names = this.names(kind, fits);
    skipUnless(names.length > 0);
    return random.pick(names);
  }

  /** A name for something new: a free one, while there is one. */
  newName(random, kind) {
    const taken = this.names(kind);
    return NAMES[kind].find((name) => !taken.includes(name)) ?? random.pick(NAMES[kind]);
  }
}
