#pragma once

#include "analysis/range.h"
#include "ir/function.h"

namespace lockstep::analysis {

/// What any component of any cell of a recurrence can be: a finite range of whole numbers, or else anything.
/// A chain of cells, each of which reads the one before it, is at most `steps` long.
///
/// The invariant is an induction. Suppose that the earlier cells are whole and at most H. If the new one is
/// then whole, and at most the greater of some constant and H plus a gain, no cell exceeds that constant plus
/// `steps` gains. An alignment that scores 2 for a match gains 2. Lower bounds are found likewise.
Range find_cell_range(ir::Function fn, double steps);

}  // namespace lockstep::analysis
