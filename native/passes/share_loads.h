#pragma once

#include "ir/function.h"

namespace lockstep::passes {

/// Where the tiles in a row or a column of a square workgroup all make the same loads in a long loop, as in a
/// matrix product, has each tile make a share of them, and pass the values on through workgroup memory.
/// Invocation 2 and 3 are a tile's column and row within its workgroup. Gives how many loads it shared.
/// Run after `address_buffers`, once `fn.workgroup` is chosen.
int share_loads(ir::Function& fn);

}  // namespace lockstep::passes
