#pragma once

#include "ir/function.h"

namespace lockstep::passes {

/// Applies what ranges prove: decides comparisons, and with them bounds checks and faults; drops
/// clamps, remainders and roundings that change nothing; and recognises rounded quotients.
/// Leaves no dead code. Takes scalar code, of Numbers or of Ints and Floats.
void simplify(ir::Function& fn);

}  // namespace lockstep::passes
