#pragma once

#include <emscripten/val.h>

#include "lower/program.h"

namespace lockstep::bindings {

/// The JavaScript Error for the C++ exception being handled. `program`, if any, is what its span points into.
emscripten::val current_error(const lower::Program* program);

/// Runs `action`, and throws its C++ exception as a JavaScript one.
///
/// One that began in JavaScript, in a library function, passes through: WebAssembly's exception handling runs
/// our destructors for it too. Either way embind skips its own clean-up, so a bound function takes text as a
/// `val`; and the stack pointer is left low, so web/src/engine/native.ts resets it.
template <typename Action>
auto guarded(const lower::Program* program, const Action& action) {
  emscripten::val error;
  try {
    return action();
  } catch (...) {
    error = current_error(program);
  }
  error.throw_();
}

}  // namespace lockstep::bindings
