#pragma once

#include "ir/function.h"

namespace lockstep::passes {

/// Turns a branch into selects where both sides are cheaper than the branch. It also unnests chains of
/// branches so long that a shader compiler would refuse them. Gives how many branches it removed.
/// A side is cheap if it has at most `largest_side` operations.
int speculate(ir::Function& fn, double largest_side);

}  // namespace lockstep::passes
