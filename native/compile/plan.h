#pragma once

#include "compile/pipeline.h"

namespace lockstep::compile {

/// A function made into a tile, and what that is expected to cost.
struct Plan {
  ir::Function fn;
  double cost = 0;   ///< operations for one cell
  double turns = 0;  ///< the most that its loops can make together, for a whole texel
  std::vector<std::string> notes;
};

/// Builds the tiles that are possible for `fn`, with and without a separate interior, and keeps the
/// cheapest. `fn` has its machine types, and `output` stands for all that it writes.
Plan plan(const ir::Function& fn, const Output& output, const Pipeline& pipeline);

}  // namespace lockstep::compile
