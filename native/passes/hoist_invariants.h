#pragma once

#include "ir/function.h"

namespace lockstep::passes {

/// Moves out of each loop what is the same on every turn. A MemLoad stays, as its address may be safe
/// only within the loop. Gives how many Reads it moved.
int hoist_invariants(ir::Function& fn);

}  // namespace lockstep::passes
