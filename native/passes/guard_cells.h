#pragma once

#include <span>

#include "analysis/cell_reads.h"

namespace lockstep::passes {

/// Gives each of `reads` the tests that its distances leave open, so that a cell out of range or not yet
/// reached is 0. Under `check_bounds` it is also a fault. An offset that is known becomes a constant.
void guard_cells(ir::Function& fn, std::span<const analysis::CellRead> reads);

/// The entry in `fn.cell_reads` for the Cell `read`.
const ir::FaultSite& source_of_read(const ir::Function& fn, ir::Id read);

}  // namespace lockstep::passes
