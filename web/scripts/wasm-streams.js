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

const CODE_SECTION = 10;

/** The stream of the LEB128 operand that follows `opcode`, or -1. */
function operandStream(opcode) {
  if (opcode >= 0x20 && opcode <= 0x22) return LOCALS;
  if (opcode === 0x10) return CALLEES;
  if (opcode === 0x41 || (opcode >= 0x28 && opcode <= 0x3e)) return NUMBERS;
  if (opcode === 0x42) return WIDE_NUMBERS;
  if (opcode === 0x0c || opcode === 0x0d) return LABELS;
  return [0x02, 0x03, 0x04, 0x06, 0x07, 0x08, 0x09, 0x18, 0x23, 0x24, 0xfc].includes(opcode) ? OPCODES : -1;
}

const OPERANDS = Int8Array.from({ length: 256 }, (_, opcode) => operandStream(opcode));

/** Calls `move(position, stream)`, which gives that byte, for each position from `start` to `end`. */
function walk(start, end, move) {
  for (let at = start; at < end;) {
    const opcode = move(at++, OPCODES);
    const stream = OPERANDS[opcode];
    if (opcode >= 0x28 && opcode <= 0x3e && at < end) move(at++, OPCODES); // the alignment
    if (opcode === 0x44) for (let i = 0; i < 8 && at < end; i++) move(at++, WIDE_NUMBERS);
    for (let more = stream >= 0; more && at < end;) more = move(at++, stream) > 127;
  }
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
  walk(start, end, (at, stream) => (streams[stream].push(module[at]), module[at]));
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
  walk(bounds[0], bounds[STREAM_COUNT], (at, stream) => (module[at] = bytes[next[stream]++]));
  return module;
}
