// The WebAssembly modules that kernels are compiled to: `compile::Routine` in native/compile/compile.h.

export type Run = (
  firstColumn: number,
  endColumn: number,
  firstRow: number,
  endRow: number,
  frame: number,
) => void;

export const entryOf = (module: WebAssembly.Module, memory: WebAssembly.Memory): Run =>
  new WebAssembly.Instance(module, { env: { memory }, Math: Math as never }).exports.run as Run;
