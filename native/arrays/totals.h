#pragma once

#include "arrays/builtins.h"

namespace lockstep::arrays {

/// Finishes `kernel.reduce`, given the `output` of a call of `compiled` on `grid`: its cells, or what a
/// recurrence has already made of each lane. `pending` gains these numbers for results:
///
///     Sum, Min, Max     the value
///     ArgMin, ArgMax    the value, its row-major index, and the components of a cell
///     Last              each component of the last cell
void total_cells(BuiltinForms& forms, const runtime::Argument& output, const compile::Compiled& compiled,
                 const ir::Grid& grid, ir::Fold fold, runtime::Pending& pending);

}  // namespace lockstep::arrays
