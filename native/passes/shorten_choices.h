#pragma once

#include "ir/function.h"

namespace lockstep::passes {

/// Takes operations out of the minima and maxima that a recurrence mostly consists of, for the CPU's vectors.
/// It must come before the sweep, after which ranges no longer know the cells.
///
///     max(a - 1, b, c - 1)     max(max(a, c) - 1, b)     of Ints that are far from wrapping
///     test ? 2 : -1            (test ? 3 : 0) - 1        a mask, and a constant that may join another
///     max(a, b)                a < b ? b : a             of Floats that are never NaN
void shorten_choices(ir::Function& fn);

}  // namespace lockstep::passes
