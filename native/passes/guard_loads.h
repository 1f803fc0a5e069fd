#pragma once

#include "ir/function.h"

namespace lockstep::passes {

/// Spells out each Load as a Read and its bounds check, so that `simplify` can drop the check.
/// Under `check_bounds` a failed check is also a fault.
void guard_loads(ir::Function& fn);

}  // namespace lockstep::passes
