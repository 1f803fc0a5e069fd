#pragma once

#include "ir/function.h"

namespace lockstep::passes {

/// Gives a recurrence a Remember for each component of its result.
///
/// With a `fold`, it also makes the function yield, in place of the cell, the fold of its lane up to that
/// cell. That is one more recurrence, on components of its own, so a sweep needs nothing new to run it:
///
///     Sum               the sum, and what rounding has taken from it
///     Min, Max          the extreme
///     ArgMin, ArgMax    the extreme, and where along the lane it first is, counting components
///     Last              the cell itself
void remember_cells(ir::Function& fn, ir::Fold fold);

}  // namespace lockstep::passes
