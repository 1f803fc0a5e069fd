#pragma once

#include <emscripten/val.h>

#include <span>
#include <string>

#include "runtime/standalone.h"

// Plain JavaScript objects, of the types in web/src/engine/types.ts.

namespace lockstep::bindings {

emscripten::val string_list(std::span<const std::string> strings);

emscripten::val features_of(const runtime::Backend::Traits& traits);

/// An `Explanation` and a `KernelDescription`, each but for its `backend`.
emscripten::val explanation_of(const compile::Compiled& compiled, const ir::Target& target);
emscripten::val description_of(const runtime::Standalone& plan, int argument_count, const ir::Target& target);

}  // namespace lockstep::bindings
