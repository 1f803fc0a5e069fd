#pragma once

#include "analysis/range.h"

// Ranges in a function of doubles. The bounds that hold for float32 hold there too. What is new is that a
// constant is not rounded, and that the result must be JavaScript's to the bit: so a whole number that may be
// -0, or may have overflowed, is no Int.
namespace lockstep::analysis {

Range range_of_double(double constant);

/// As `range_of`.
Range double_range_of(ir::Op op, ir::Kind kind, const Range& a, const Range& b);

}  // namespace lockstep::analysis
