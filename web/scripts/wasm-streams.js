// Sorts the bytes of a module's code by what they are: opcodes, locals, callees, offsets and so on. Like
// then follows like, which gzip packs an eighth smaller. Both directions walk the bytes in the same way,
// so an instruction that the walk misreads costs only size.

const OPCODES = 0;
const LOCALS = 1;
const CALLEES = 2;
const NUMBERS = 3;
const WIDE_NUMBERS = 4;
const LABELS = 5;
const STREAM_COUNT = 6;

// A state's low three bits are the stream of the next byte.
const IMMEDIATE = 8 + OPCODES;
const ALIGNMENT = 16 + OPCODES;
const floatByte = (left) => (left === 0 ? OPCODES : 8 * left + WIDE_NUMBERS);
const STATE_COUNT = floatByte(8) + 1;

const CODE_SECTION = 10;

function stateAfterOpcode(opcode) {
  if (opcode >= 0x20 && opcode <= 0x22) return LOCALS;
  if (opcode === 0x10) return CALLEES;
  if (opcode >= 0x28 && opcode <= 0x3e) return ALIGNMENT;
  if (opcode === 0x41) return NUMBERS;
  if (opcode === 0x42) return WIDE_NUMBERS;
  if (opcode === 0x44) return floatByte(8);
  if (opcode === 0x0c || opcode === 0x0d) return LABELS;
  const hasImmediate = [0x02, 0x03, 0x04, 0x06, 0x07, 0x08, 0x09, 0x18, 0x23, 0x24, 0xfc].includes(opcode);
  return hasImmediate ? IMMEDIATE : OPCODES;
}

/** The state that follows each state and byte. A table, because a page runs `join` before it is optimised. */
function transitions() {
  const table = new Uint8Array(STATE_COUNT << 8);
  const always = (state, next, firstByte = 0) => table.fill(next, (state << 8) + firstByte, (state + 1) << 8);
  for (let opcode = 0; opcode < 256; opcode++) table[opcode] = stateAfterOpcode(opcode);
  for (const leb128 of [LOCALS, CALLEES, NUMBERS, WIDE_NUMBERS, LABELS, IMMEDIATE])
    always(leb128, leb128, 128);
  for (let left = 1; left <= 8; left++) always(floatByte(left), floatByte(left - 1));
  always(ALIGNMENT, NUMBERS);
  return table;
}

function findCode(module) {
  for (let at = 8; at < module.length;) {
    const section = module[at++];
    let size = 0;
    for (let shift = 0, byte = 128; byte > 127; shift += 7) size |= ((byte = module[at++]) & 127) << shift;
    if (section === CODE_SECTION) return [at, at + size];
    at += size;
  }
  throw new Error('The module has no code');
}

/** Returns the sorted bytes, and where each stream starts and the last one ends. */
export function split(module) {
  const [start, end] = findCode(module);
  const streams = Array.from({ length: STREAM_COUNT }, () => []);
  const table = transitions();
  let state = OPCODES;
  for (const byte of module.subarray(start, end)) {
    streams[state & 7].push(byte);
    state = table[(state << 8) | byte];
  }
  const bytes = Uint8Array.from(module);
  const bounds = [start];
  for (const stream of streams) {
    bytes.set(stream, bounds.at(-1));
    bounds.push(bounds.at(-1) + stream.length);
  }
  return { bytes, bounds };
}

export function join({ bytes, bounds }) {
  const module = bytes.slice();
  const next = Int32Array.from(bounds);
  const table = transitions();
  for (let at = bounds[0], end = bounds[STREAM_COUNT], state = OPCODES; at < end; at++) {
    state = table[(state << 8) | (module[at] = bytes[next[state & 7]++])];
  }
  return module;
}
