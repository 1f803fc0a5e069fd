#pragma once

#include "ir/function.h"
#include "ir/target.h"

// A score that is read from an Int32Array and added to in a loop may outgrow int32 for all that ranges know,
// so it is held as a Pair, at several times the cost. It almost never does. These two passes bet on that:
// a cell is computed with plain Ints, and computed again exactly only if one came near the limit. Likewise
// `(4 * a[x] + b[x]) >> 3` needs Pairs only if the floats are huge, so plain Floats are tried first.

namespace lockstep::passes {

/// Takes Numbers, with no faults. Puts an Assume on each large whole number that is read, stored in a local
/// array or carried round a loop, and an AssumeSmall on floats whose low bits are wanted. Adds a copy of the
/// old code for the cells that have Strayed. Gives whether it did.
bool assume_ints(ir::Function& fn, const ir::Target& target);

/// After `choose_numbers`, which leaves an `imm` of 1 on each Assume of what may be negative. Writes out
/// these operations. A cell that has strayed leaves its loops, which wrong numbers might keep from ending.
void watch_assumptions(ir::Function& fn);

}  // namespace lockstep::passes
