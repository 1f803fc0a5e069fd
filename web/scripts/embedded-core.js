// What the shim imports as 'lockstep-native': Emscripten's factory, given the WebAssembly that bundle.js embeds.
/* global WASM_TEXT, WASM_RANKS, WASM_LENGTH */
import createModule from 'emscripten-glue';
import { decode } from './wasm-text.js';

export default function createCore(module = {}) {
  module.wasmBinary = decode({ text: WASM_TEXT, byRank: WASM_RANKS, length: WASM_LENGTH });
  return createModule(module);
}
