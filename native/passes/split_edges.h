#pragma once

#include "ir/function.h"

namespace lockstep::passes {

/// Where bounds checks, clamps or wrap-arounds matter only near the edge of the grid, gives the interior
/// a copy of the body of its own, from which `simplify` then drops them. Gives whether it did.
bool split_edges(ir::Function& fn);

}  // namespace lockstep::passes
