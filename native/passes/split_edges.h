#pragma once

#include <array>

#include "ir/function.h"

namespace lockstep::passes {

/// Where bounds checks, clamps or wrap-arounds matter only near the edge of the grid, gives the interior
/// a copy of the body of its own, from which `simplify` then drops them. Gives whether it did.
bool split_edges(ir::Function& fn);

/// How many cells from the edge, along x and along y, those stop mattering. It is only a guess at what is
/// worth having: `simplify` proves whatever it removes.
using Margins = std::array<int, 2>;
Margins find_margins(const ir::Function& fn);

}  // namespace lockstep::passes
