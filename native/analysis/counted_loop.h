#pragma once

#include <optional>

#include "analysis/ranges.h"

namespace lockstep::analysis {

/// A value as `base + constant`. A constant has no base.
struct Sum {
  ir::Id base = ir::kNone;
  double constant = 0;
};

Sum split_sum(const ir::Function& fn, ir::Id id);

/// A loop with one exit, which it takes once a whole counter has stepped up or down to a fixed bound.
struct CountedLoop {
  ir::Id exit = ir::kNone;
  ir::Id counter = ir::kNone;
  ir::Id bound = ir::kNone;
  double step = 0;
  double bias = 0;  ///< it goes on while `counter + bias` is strictly short of `bound`

  /// Known where the first value and the bound differ by a constant, as from `x - 1` to `x + 1`.
  std::optional<double> turns = {};
};

std::optional<CountedLoop> as_counted(const ir::Function& fn, ir::Id loop, const Ranges& ranges);

}  // namespace lockstep::analysis
