/** A seeded source of choices. The same seed gives the same choices in every engine. */
export function seeded(seed) {
  let state = Math.imul(seed ^ 0x5bd1e995, 0x2c1b3c6d);
  const next = () => {
    state = (state + 0x9e3779b9) | 0;
    let bits = Math.imul(state ^ (state >>> 16), 0x21f0aaad);
    bits = Math.imul(bits ^ (bits >>> 15), 0x735a2d97);
    return ((bits ^ (bits >>> 15)) >>> 0) / 2 ** 32;
  };
  const between = (low, high) => low + Math.floor(next() * (high - low + 1));
  return {
    between,
    chance: (probability) => next() < probability,
    pick: (list) => list[between(0, list.length - 1)],

    /** One of `[weight, choice]` pairs. */
    weighted(pairs) {
      let rest = next() * pairs.reduce((total, [weight]) => total + weight, 0);
      return pairs.find(([weight]) => (rest -= weight) < 0)[1];
    },
  };
}
