#pragma once

#include "compile/stages.h"

namespace lockstep::compile {

/// A function made into a tile, and what that is expected to cost.
struct Plan {
  ir::Function fn;
  double cost = 0;   ///< operations for one cell
  double turns = 0;  ///< the most that its loops can make together, for a whole texel
  std::vector<std::string> notes;

  bool has_unrolled = false;
  double strain = 0;        ///< the driver's effort to compile it, as a share of what is acceptable
  int steps_at_once = 1;    ///< as in Routine
  bool is_cramped = false;  ///< even the least tile was too much of a strain
};

/// Why `fn` must compute one cell at a time, or null.
const char* reason_for_width_one(const ir::Function& fn, const Output& output, const Stages& stages);

/// Builds the tiles that are possible for `fn`, with and without a separate interior, and keeps the
/// cheapest that a driver can compile in good time. `fn` has its machine types, and `output` stands for all
/// that it writes.
Plan plan(const ir::Function& fn, const Output& output, const Stages& stages);

}  // namespace lockstep::compile
