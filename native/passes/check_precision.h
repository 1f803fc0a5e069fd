#pragma once

#include "ir/function.h"
#include "ir/target.h"

namespace lockstep::passes {

/// Adds a LostDigits fault wherever a whole number may lose digits that a result would show. Under this
/// setting such numbers are Pairs (analysis/representations.h), so those places are few: a power, a step past
/// 2^53 on the way to a remainder or a bit operator, and, if the cells are `floats`, the cell itself. On a
/// target without integers every step past 2^24 is one.
void check_precision(ir::Function& fn, const ir::Target& target, bool floats);

}  // namespace lockstep::passes
