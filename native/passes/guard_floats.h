#pragma once

#include "ir/function.h"

namespace lockstep::passes {

/// Keeps NaN and Infinity meaning what they do in JavaScript on WebGL2, whose `min` and `max` may drop
/// a NaN, and whose drivers fold `x * 0`, `x - x`, `x <= x` and `x < y || y < x` as if every number were
/// finite.
void guard_floats(ir::Function& fn);

}  // namespace lockstep::passes
