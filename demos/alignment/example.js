/** Two made-up DNA sequences of about `length` bases, the second a mutated copy. A seed repeats them. */
export function relatedSequences(length, seed = 1) {
  let state = seed;
  const random = () => (state = (Math.imul(state, 1664525) + 1013904223) >>> 0) / 2 ** 32;
  const bases = (count) => Array.from({ length: count }, () => 'ACGT'[Math.floor(4 * random())]).join('');
  const mutate = (base) => {
    const chance = random();
    return chance < 0.88 ? base : chance < 0.94 ? bases(1) : chance < 0.97 ? '' : base + bases(1);
  };
  const first = bases(length);
  const copy = Array.from(first, mutate).join('');
  const part = (from, to) => copy.slice(from * length, to * length);
  // The copy has lost one stretch and gained another, which shows as two bends in the path.
  const second = part(0, 0.3) + part(0.36, 0.7) + bases(Math.round(0.06 * length)) + part(0.7, 2);
  return [first, (second + bases(length)).slice(0, length)];
}
