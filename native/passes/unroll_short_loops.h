#pragma once

#include "ir/function.h"

namespace lockstep::passes {

/// Replaces each innermost loop of a few known turns with that many copies of its body, which makes
/// constants of its indices. Gives how many it unrolled; run it again for the loops around them.
int unroll_short_loops(ir::Function& fn);

}  // namespace lockstep::passes
