#pragma once

#include <string_view>
#include <vector>

#include "lower/value.h"

namespace lockstep::lower {

struct Context;

/// What `loopMaxIterations` does to one loop, in one inlined call.
struct LoopEnding {
  Span statement;          ///< with its labels
  uint32_t body = 0;       ///< where its body begins
  bool is_capped = false;  ///< or else it is exempt, and may run for longer
};

/// A Loop or a ForOf, which `continue` may name by any of `labels`.
void run_loop(Context& cx, const Node& node, const std::vector<std::string_view>& labels);

}  // namespace lockstep::lower
