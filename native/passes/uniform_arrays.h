#pragma once

#include "ir/function.h"
#include "ir/target.h"

namespace lockstep::passes {

/// For each input, whether it is better read from uniforms: a small array that is sent on every call anyway.
/// If the function `is_short_of_bindings`, all that fit are, however they are indexed.
std::vector<bool> choose_uniform_arrays(const ir::Function& fn, const ir::Target& target,
                                        bool is_short_of_bindings = false);

}  // namespace lockstep::passes
