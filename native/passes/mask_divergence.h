#pragma once

#include "ir/function.h"

namespace lockstep::passes {

/// Makes all the cells of `tile` take one path. A branch on which they may differ runs both sides and
/// selects; such a loop runs until its last cell is done, and keeps each cell's results as it leaves.
/// Gives how many loops it masked. Run just before `widen`: ranges no longer follow the branches.
int mask_divergence(ir::Function& fn, ir::Tile tile);

}  // namespace lockstep::passes
