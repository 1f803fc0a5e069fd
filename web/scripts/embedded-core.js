// What the shim imports as 'lockstep-native': Emscripten's factory, given the WebAssembly that bundle.js embeds.
/* global WASM_TEXT, WASM_RANKS, WASM_LENGTH, WASM_BOUNDS */
import createModule from 'emscripten-glue';
import { join } from './wasm-streams.js';
import { decode } from './wasm-text.js';

export default function createCore(module = {}) {
  const bytes = decode({ text: WASM_TEXT, byRank: WASM_RANKS, length: WASM_LENGTH });
  module.wasmBinary = join({ bytes, bounds: WASM_BOUNDS });
  return createModule(module);
}
