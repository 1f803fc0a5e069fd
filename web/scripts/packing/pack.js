// Makes the text that a script embeds from a WebAssembly module. model.js says how.
import * as model from './model.js';
import { cheapestPath, findRepeats, lowBitsOf, pricesOf } from './repeats.js';

const DATA_SECTION = 11;
const WIDEST_GAP = 1 << 15; // that one character holds

function findData(module) {
  let at = 8;
  while (at < module.length && module[at] !== DATA_SECTION) {
    let size = 0;
    for (let shift = 0, byte = 128; byte > 127; shift += 7)
      size += ((byte = module[++at]) & 127) * 2 ** shift;
    at += size + 1;
  }
  return Math.min(at, module.length);
}

function contextsOf(module, dataStart) {
  const next = model.transitions();
  let context = 0;
  return Uint16Array.from(module, (byte, at) => {
    const before = context;
    context = next[(context << 8) | byte];
    return at < dataStart ? before : model.dataContext(module[at - 1]);
  });
}

/** Gives `symbol` the place of each symbol among those of all contexts, and `bits` what is not coded. */
function spell(module, contexts, steps, { symbol, bits }) {
  const placeOf = (context, value) => context * model.SYMBOL_COUNT + value;
  for (const [at, length, distance] of steps) {
    symbol(placeOf(contexts[at], length === 1 ? module[at] : model.REPEAT));
    if (length === 1) continue;
    const lowBits = lowBitsOf(distance);
    symbol(placeOf(model.LENGTH, length - model.SHORTEST_REPEAT));
    symbol(placeOf(model.distanceContext(length), lowBits));
    bits?.(lowBits, distance - (1 << lowBits));
  }
}

function oddsOf(counts) {
  const odds = { gaps: '', weights: '' };
  let last = 0;
  counts.forEach((count, place) => {
    if (count === 0 && place - last < WIDEST_GAP) return;
    let weight = 0;
    while (model.countOf(weight) < count * 0.93) weight++;
    odds.gaps += String.fromCharCode(model.FIRST_PRINTED + place - last);
    odds.weights += String.fromCharCode(model.FIRST_PRINTED + weight);
    last = place;
  });
  return odds;
}

/** Each of `choices` is `share` of the 2 ** `bits` slots, from `start`. The decoder undoes them last first. */
function encode(choices) {
  const codes = [];
  let state = model.LEAST_STATE;
  function shiftOut() {
    const code = model.FIRST_DIGIT + (state & ((1 << model.DIGIT_BITS) - 1));
    codes.push(code < model.BACKSLASH ? code : code + 1);
    state >>= model.DIGIT_BITS;
  }
  for (const { bits, start, share } of choices.toReversed()) {
    while (state >= ((model.LEAST_STATE >> bits) << model.DIGIT_BITS) * share) shiftOut();
    state = (Math.floor(state / share) << bits) + (state % share) + start;
  }
  while (state > 0) shiftOut();
  return Buffer.from(codes.reverse()).toString('latin1');
}

/** Each of the `rounds` chooses the repeats at the prices that the one before came to. */
export function pack(module, { rounds }) {
  const dataStart = findData(module);
  const contexts = contextsOf(module, dataStart);
  const repeats = findRepeats(module, contexts, 4 ** rounds);
  const counts = new Int32Array(model.CONTEXT_COUNT * model.SYMBOL_COUNT);
  let steps;
  for (let round = 0; round < rounds; round++) {
    steps = cheapestPath(module, contexts, repeats, pricesOf(counts));
    counts.fill(0);
    spell(module, contexts, steps, { symbol: (place) => counts[place]++ });
  }

  const odds = oddsOf(counts);
  const { places, starts, shares, slotBits } = model.shareSlots(odds);
  const byPlace = new Map();
  places.forEach((place, entry) => {
    const bits = slotBits[Math.floor(place / model.SYMBOL_COUNT)];
    byPlace.set(place, { bits, start: starts[entry], share: shares[entry] });
  });
  const choices = [];
  spell(module, contexts, steps, {
    symbol: (place) => choices.push(byPlace.get(place)),
    bits: (bits, start) => choices.push({ bits, start, share: 1 }),
  });
  return { text: encode(choices), odds, length: module.length, dataStart };
}
