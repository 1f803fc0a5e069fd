#pragma once

#include "ir/function.h"

namespace lockstep::passes {

/// Leaves only what GLSL ES 1.00 has: every Int becomes a Float, its few shifts and masks arithmetic,
/// and a Fetch takes texture coordinates. Run after `reduce_divisions`.
void use_only_floats(ir::Function& fn);

}  // namespace lockstep::passes
