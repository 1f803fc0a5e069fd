#pragma once

#include <emscripten/val.h>

namespace lockstep::bindings {

/// The JavaScript Error for the C++ exception being handled.
emscripten::val current_error();

/// Runs `action`, and throws its C++ exception as a JavaScript one.
///
/// One that began in JavaScript, in a library function, passes through: WebAssembly's exception handling runs
/// our destructors for it too. Either way embind skips its own clean-up, so a bound function takes text as a
/// `val`; and the stack pointer is left low, so web/src/engine/native.ts resets it.
template <typename Action>
auto guarded(const Action& action) {
  emscripten::val error;
  try {
    return action();
  } catch (...) {
    error = current_error();
  }
  error.throw_();
}

}  // namespace lockstep::bindings
