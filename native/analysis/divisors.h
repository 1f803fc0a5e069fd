#pragma once

#include <vector>

#include "ir/function.h"

namespace lockstep::analysis {

/// The inputs of a lowered function that are the divisor of a remainder or of a quotient that is rounded, or
/// are a factor of one: `stride` in `Math.floor(x / (2 * stride))`. An input may be listed twice.
std::vector<int> find_divisors(const ir::Function& fn);

}  // namespace lockstep::analysis
