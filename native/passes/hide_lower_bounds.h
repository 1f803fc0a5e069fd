#pragma once

#include "ir/function.h"

namespace lockstep::passes {

/// Keeps a driver from seeing the constant in each `constant <= x`. Direct3D's compiler reduces
/// `c <= a && c <= b` to its second half if it can tell that `b` is at most `c`.
void hide_lower_bounds(ir::Function& fn);

}  // namespace lockstep::passes
