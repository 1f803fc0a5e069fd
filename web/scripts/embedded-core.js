// What the shim imports as 'lockstep-native': Emscripten's factory, given the WebAssembly that bundle.js embeds.
/* global WASM_TEXT, WASM_GAPS, WASM_WEIGHTS, WASM_LENGTH, WASM_DATA_START */
import createModule from 'emscripten-glue';
import { unpack } from './packing/unpack.js';

export default function createCore(module = {}) {
  const odds = { gaps: WASM_GAPS, weights: WASM_WEIGHTS };
  module.wasmBinary = unpack({ text: WASM_TEXT, odds, length: WASM_LENGTH, dataStart: WASM_DATA_START });
  return createModule(module);
}
