// Runs in the page: makes the bytes again from what pack.js made of them.
import * as model from './model.js';

/** Adds to `shareSlots` the way back: the entry that has each slot, and the symbol of each entry. */
function slotTables(odds) {
  const { places, starts, shares, slotBits } = model.shareSlots(odds);
  const firstSlots = new Int32Array(model.CONTEXT_COUNT + 1);
  slotBits.forEach((bits, context) => (firstSlots[context + 1] = firstSlots[context] + (1 << bits)));
  const entries = new Uint16Array(firstSlots[model.CONTEXT_COUNT]);
  const symbols = places.map((place, entry) => {
    const start = firstSlots[Math.floor(place / model.SYMBOL_COUNT)] + starts[entry];
    entries.fill(entry, start, start + shares[entry]);
    return place % model.SYMBOL_COUNT;
  });
  return { starts, shares, slotBits, firstSlots, entries, symbols };
}

// One short loop on local variables, which an engine optimises within milliseconds. Each turn reads one thing:
// a symbol, or in the context RAW the low bits of a distance.
function fill(bytes, dataStart, text, next, { starts, shares, slotBits, firstSlots, entries, symbols }) {
  const RAW = -1;
  let state = 0;
  let read = 0; // characters
  let context = 0;
  let inCode = 0; // the context of the next byte, if that is code
  let symbol = 0;
  let count = 0; // of the repeat at hand
  let here = 0; // the context of the next byte
  const places = Array.from({ length: model.LENGTH }, () => []); // of the bytes so far, by their contexts
  for (let at = 0; at < bytes.length;) {
    while (state < model.LEAST_STATE) {
      const code = text.charCodeAt(read++);
      state = (state << model.DIGIT_BITS) | (code - model.FIRST_DIGIT + ((model.BACKSLASH - code) >> 31));
    }
    let from;
    if (context === RAW) {
      const distance = (1 << symbol) | (state & ((1 << symbol) - 1));
      state >>= symbol;
      from = places[here][places[here].length - distance];
    } else {
      const bits = slotBits[context];
      const slot = state & ((1 << bits) - 1);
      const entry = entries[firstSlots[context] + slot];
      state = Math.imul(shares[entry], state >> bits) + slot - starts[entry];
      symbol = symbols[entry];
      if (context === model.LENGTH) {
        count = symbol + model.SHORTEST_REPEAT;
        context = model.distanceContext(count);
        continue;
      }
      if (count > 0 || symbol === model.REPEAT) {
        context = count > 0 ? RAW : model.LENGTH;
        continue;
      }
      bytes[(from = at)] = symbol;
      count = 1;
    }
    for (; count > 0; count--) {
      places[here].push(at);
      inCode = next[(inCode << 8) | (symbol = bytes[at++] = bytes[from++])];
      const inData = model.dataContext(symbol);
      here = at < dataStart ? inCode : inData;
    }
    context = here;
  }
  return bytes;
}

export function unpack({ text, odds, length, dataStart }) {
  return fill(new Uint8Array(length), dataStart, text, model.transitions(), slotTables(odds));
}
