// WebAssembly as printable ASCII, which any charset and any bundler leaves alone.
// Base64 splits bytes across characters and so hides repeats from gzip. Here a byte always has the same
// spelling: one character for the commonest bytes, and an escape and one character for the rest.

const FIRST = '#'.charCodeAt(0);
const DIGITS = 90;

/** Returns the text, the bytes from the commonest down, and the decoded length. */
export function encode(bytes) {
  const counts = new Uint32Array(256);
  for (const byte of bytes) counts[byte]++;
  const byRank = [...counts.keys()].sort((a, b) => counts[b] - counts[a]);

  const spellings = [];
  byRank.forEach((byte, rank) => {
    const escape = rank < DIGITS ? '' : String.fromCharCode(FIRST + DIGITS + Math.floor(rank / DIGITS) - 1);
    spellings[byte] = escape + String.fromCharCode(FIRST + (rank % DIGITS));
  });
  return { text: Array.from(bytes, (byte) => spellings[byte]).join(''), byRank, length: bytes.length };
}

export function decode({ text, byRank, length }) {
  const bytes = new Uint8Array(length);
  for (let from = 0, to = 0; to < length; to++) {
    let rank = text.charCodeAt(from++) - FIRST;
    if (rank >= DIGITS) rank = (rank - DIGITS + 1) * DIGITS + text.charCodeAt(from++) - FIRST;
    bytes[to] = byRank[rank];
  }
  return bytes;
}
