#pragma once

#include "ir/function.h"

namespace lockstep::passes {

/// How the invocations of a workgroup see each other's cells.
enum class Exchange : uint8_t {
  None,     ///< they need not: it has only one, or a dispatch takes one step
  History,  ///< after a barrier
  Shared,   ///< likewise, and the last few steps are also kept in workgroup memory
};

/// Makes a recurrence a whole compute shader, for `fn.workgroup`. Invocation 0 and 1 are its lane, of which
/// it computes `SweepInput::Steps` cells, with a barrier after each. So a workgroup fills a block of the
/// grid.
///
/// The invariant: a cell that is read was written by this workgroup before a barrier, or by an earlier
/// dispatch. To that end each workgroup is `SweepInput::Lag` steps behind the one before it, and where lanes
/// read those after them, a dispatch takes only one step.
void sweep_workgroups(ir::Function& fn, Exchange exchange);

}  // namespace lockstep::passes
