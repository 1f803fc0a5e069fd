#pragma once

#include "ir/function.h"

namespace lockstep::passes {

/// Speeds up `table[row][column]` in a long loop, where each cell of a tile keeps to a short row of its own
/// and the column comes from data: a score for two letters, say. Each cell first copies its row to a local
/// array, with the zeros of the bounds check. The loop then needs no check, and where all cells want one
/// column, a single load. Rows and columns may be the other way round.
///
/// For the CPU, after `hoist_invariants` and before `mask_divergence`. Gives how many reads it replaced.
int tabulate_reads(ir::Function& fn, ir::Tile tile);

}  // namespace lockstep::passes
