// Chooses which bytes to give as repeats of earlier ones: the cheapest path through the module.
import { CONTEXT_COUNT, distanceContext, LENGTH, REPEAT, SHORTEST_REPEAT, SYMBOL_COUNT } from './model.js';

const LONGEST_REPEAT = SHORTEST_REPEAT + 255;
const FURTHEST = 1 << 20;

export const lowBitsOf = (distance) => 31 - Math.clz32(distance);

/** For each place, the nearest earlier one that has its context and starts with the same three bytes, or -1. */
function chainsOf(bytes, contexts) {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const [last, earlier] = [new Map(), new Int32Array(bytes.length).fill(-1)];
  for (let at = 0; at + 4 <= bytes.length; at++) {
    const start = contexts[at] * 2 ** 24 + (view.getUint32(at) >>> 8);
    earlier[at] = last.get(start) ?? -1;
    last.set(start, at);
  }
  return earlier;
}

/** For each place, its repeats as a distance and a length in turn, each further and longer than the last. */
export function findRepeats(bytes, contexts, tries) {
  const earlier = chainsOf(bytes, contexts);
  const seen = new Int32Array(CONTEXT_COUNT);
  const ranks = Int32Array.from(contexts, (context) => seen[context]++);
  return Array.from(earlier, (nearest, at) => {
    const found = [];
    const most = Math.min(LONGEST_REPEAT, bytes.length - at);
    let longest = 0;
    for (
      let from = nearest, left = tries;
      from >= 0 && at - from < FURTHEST && left-- > 0 && longest < most;
      from = earlier[from]
    ) {
      if (bytes[from + longest] !== bytes[at + longest]) continue;
      let length = 0;
      while (length < most && bytes[from + length] === bytes[at + length]) length++;
      if (length > longest) found.push(ranks[at] - ranks[from], (longest = length));
    }
    return found;
  });
}

/** The bits that each symbol takes in each context, from how often it came. */
export function pricesOf(counts) {
  const totals = new Int32Array(CONTEXT_COUNT);
  const contextOf = (place) => Math.floor(place / SYMBOL_COUNT);
  counts.forEach((count, place) => (totals[contextOf(place)] += count));
  return Float32Array.from(counts, (count, place) =>
    Math.log2((totals[contextOf(place)] + 8) / (count + 0.1)),
  );
}

/** Returns the steps in order, each as `[place, length, distance]`. A single byte has length 1. */
export function cheapestPath(bytes, contexts, repeats, prices) {
  const price = (context, symbol) => prices[context * SYMBOL_COUNT + symbol];
  const costs = new Float64Array(bytes.length + 1).fill(Infinity, 1);
  const [lengths, distances] = [new Uint16Array(costs.length), new Int32Array(costs.length)];
  function offer(at, length, distance, bits) {
    if (costs[at] + bits >= costs[at + length]) return;
    costs[at + length] = costs[at] + bits;
    lengths[at + length] = length;
    distances[at + length] = distance;
  }

  repeats.forEach((found, at) => {
    offer(at, 1, 0, price(contexts[at], bytes[at]));
    for (let i = 0, length = SHORTEST_REPEAT; i < found.length; i += 2) {
      const lowBits = lowBitsOf(found[i]);
      const fixed = price(contexts[at], REPEAT) + lowBits;
      for (; length <= found[i + 1]; length++) {
        const bits = price(LENGTH, length - SHORTEST_REPEAT) + price(distanceContext(length), lowBits);
        offer(at, length, found[i], fixed + bits);
      }
    }
  });

  const steps = [];
  for (let end = bytes.length; end > 0; end -= lengths[end])
    steps.push([end - lengths[end], lengths[end], distances[end]]);
  return steps.reverse();
}
