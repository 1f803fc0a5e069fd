// What packing and unpacking must agree on. The WebAssembly is embedded as a list of single bytes and of
// repeats of earlier bytes. Each is coded in as many bits as it is unlikely, given what kind of byte comes
// next in an instruction. A repeat starts in the same context as what it repeats, so its *distance* counts only
// the earlier places that have that context. All that is a fifth smaller than gzip makes it.

/** The symbols are the bytes and this one, after which come a length and a distance. */
export const REPEAT = 256;
export const SYMBOL_COUNT = 257;
export const SHORTEST_REPEAT = 3;

// Each context has its own odds for the symbols. In code it follows from the bytes so far, and an
// instruction that `transitions` misreads costs only size.
const AFTER = 0; // + the last instruction's opcode
const OPERAND = 256; // + the opcode
const LONG_OPERAND = 512; // + the opcode
const FLOAT = 768; // + the bytes of it that are left
const OFFSET = 784; // + the opcode, less the first of the loads
const DATA = 808; // + the top half of the last byte
export const LENGTH = DATA + 16;
const DISTANCE = LENGTH + 1; // + a class of the length
export const CONTEXT_COUNT = DISTANCE + 8;

export const dataContext = (lastByte) => DATA + (lastByte >> 4);
export const distanceContext = (length) => DISTANCE + Math.min(length - SHORTEST_REPEAT, 7);

const [FIRST_LOAD, LAST_STORE, F64_CONST] = [0x28, 0x3e, 0x44];
const WITH_OPERAND = [
  2, 3, 4, 6, 7, 8, 9, 12, 13, 0x10, 0x18, 0x20, 0x21, 0x22, 0x23, 0x24, 0x41, 0x42, 0xfc,
];

/** The context that follows each context and byte. A table, because a page unpacks with cold code. */
export function transitions() {
  const table = new Uint16Array(DATA << 8);
  const always = (from, to, firstByte = 0) => table.fill(to, (from << 8) + firstByte, (from + 1) << 8);
  function number(from, opcode) {
    for (const context of [from, LONG_OPERAND + opcode]) {
      always(context, AFTER + opcode);
      always(context, LONG_OPERAND + opcode, 128);
    }
  }

  for (let opcode = 0; opcode < 256; opcode++) {
    const isAccess = opcode >= FIRST_LOAD && opcode <= LAST_STORE;
    table[opcode] = isAccess || WITH_OPERAND.includes(opcode) ? OPERAND + opcode : opcode;
    number(isAccess ? OFFSET + opcode - FIRST_LOAD : OPERAND + opcode, opcode);
    if (isAccess) always(OPERAND + opcode, OFFSET + opcode - FIRST_LOAD);
  }
  table[F64_CONST] = FLOAT + 8;
  for (let left = 1; left <= 8; left++) always(FLOAT + left, left > 1 ? FLOAT + left - 1 : AFTER + F64_CONST);
  for (let opcode = 1; opcode < 256; opcode++) table.copyWithin((AFTER + opcode) << 8, 0, 256);
  return table;
}

export const FIRST_PRINTED = 35;
const MOST_SLOT_BITS = 11;

/** A count, from its logarithm in steps of a quarter. */
export const countOf = (weight) => ((4 + (weight & 3)) << (weight >> 2)) >> 2;

/**
 * Shares a power of two of slots among the symbols of each context, by their counts. `gaps` and `weights`
 * have a character for each symbol that occurs: how far it is from the last one, and its count.
 */
export function shareSlots({ gaps, weights }) {
  const [places, counts] = [new Int32Array(gaps.length), new Int32Array(gaps.length)];
  const [starts, shares] = [new Int32Array(gaps.length), new Int32Array(gaps.length)];
  const slotBits = new Uint8Array(CONTEXT_COUNT);
  for (let entry = 0, place = 0; entry < gaps.length; entry++) {
    places[entry] = place += gaps.charCodeAt(entry) - FIRST_PRINTED;
    counts[entry] = countOf(weights.charCodeAt(entry) - FIRST_PRINTED);
  }
  for (let first = 0, end = 0; first < gaps.length; first = end) {
    const context = Math.floor(places[first] / SYMBOL_COUNT);
    let total = 0;
    while (end < gaps.length && places[end] < (context + 1) * SYMBOL_COUNT) total += counts[end++];
    slotBits[context] = Math.min(MOST_SLOT_BITS, 32 - Math.clz32(total));
    const spare = (1 << slotBits[context]) - (end - first); // once each has one
    for (let entry = first, sum = 0, start = 0; entry < end; start += shares[entry++]) {
      sum += counts[entry];
      starts[entry] = start;
      shares[entry] = entry - first + 1 + Math.floor((sum * spare) / total) - start;
    }
  }
  return { places, starts, shares, slotBits };
}

// The coder is rANS (asymmetric numeral systems). Its state is a number of five digits in base 64, which are
// the characters from > to ~ but for the backslash. Any charset and any bundler leaves those alone, and
// gzip gives each exactly its six bits.
export const DIGIT_BITS = 6;
export const LEAST_STATE = 1 << (4 * DIGIT_BITS);
export const FIRST_DIGIT = 62;
export const BACKSLASH = 92;
