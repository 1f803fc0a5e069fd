#pragma once

#include "arrays/builtins.h"
#include "arrays/mover.h"

namespace lockstep::arrays {

/// Moves go to a backend this many at a time, so that our heap does not grow with the job.
inline constexpr int kMovesAtOnce = 1 << 14;

/// Writes `values`, a kernel's result of the shape and format of `target`, over the cells that `target` sees.
/// The cost follows their number.
void place(Builtins& builtins, Mover& mover, const runtime::BufferRef& values, const Array& target);

}  // namespace lockstep::arrays
