#pragma once

#include "ir/function.h"

namespace lockstep::passes {

/// Drops every Fault, for the form that computes values.
void ignore_faults(ir::Function& fn);

/// Turns Faults into two more yields, the status: 1 + the site of the cell's first fault (or 0), and its
/// detail.
void yield_faults(ir::Function& fn);

}  // namespace lockstep::passes
