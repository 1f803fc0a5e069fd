#pragma once

#include "lower/sizes.h"

namespace lockstep::lower {

/// A special signature folds `Math.floor(Math.log(a.length) / Math.log(2))` in doubles. A general one would
/// compute it in float32, where the quotient may land on the other side of a whole number. So wherever a
/// rounded function of sizes alone is floored, compared or used as an index, this settles the outcome.
void settle_roundings(ir::Function& fn, Sizes& sizes);

}  // namespace lockstep::lower
