#pragma once

#include <emscripten/val.h>

#include <span>
#include <string>

#include "runtime/standalone.h"

// Plain JavaScript objects, of the types in web/src/engine/types.ts.

namespace lockstep::bindings {

emscripten::val int_list(std::span<const int> numbers);
emscripten::val string_list(std::span<const std::string> strings);

emscripten::val features_of(const runtime::Backend::Traits& traits);

/// The kernel's source, then those of its helpers, natives and mapped functions, and last the injected one.
emscripten::val texts_of(const lower::Program& program);

/// An `Explanation` and a `KernelDescription`, each but for its `backend`. The second leaves its layouts in
/// the records: one for each input, and then for each output.
emscripten::val explanation_of(const compile::Compiled& compiled, const ir::Target& target);
emscripten::val description_of(const runtime::Standalone& standalone, const runtime::Request& request,
                               const ir::Target& target);

}  // namespace lockstep::bindings
