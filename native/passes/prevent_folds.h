#pragma once

#include "ir/function.h"

namespace lockstep::passes {

/// Keeps a driver from applying the algebra of real numbers to Floats, where that would change more than the
/// last digit. It may fold `x + y - y` to `x`, `x / x` to 1 and `x * 0` to 0, which is wrong for NaN,
/// Infinity and 0, and which undoes a compensated sum. Where an operation's two sides have something that
/// could cancel, one side is multiplied by a 1, or lessened by a 0, that the driver cannot see.
/// Run after `simplify`.
void prevent_folds(ir::Function& fn);

}  // namespace lockstep::passes
