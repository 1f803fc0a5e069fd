#pragma once

#include "ir/function.h"

namespace lockstep::passes {

/// Makes one run of `fn` compute a whole tile: vectors along x, and a copy of the code for each row
/// and each further vector. Whatever the copies have in common, loads above all, is computed once.
/// Each yield becomes one vector for each copy, row by row.
/// Run after `mask_divergence`, on code with no natives. Each copy has local arrays of its own.
void widen(ir::Function& fn, ir::Tile tile);

}  // namespace lockstep::passes
