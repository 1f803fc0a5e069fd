#pragma once

#include "lower/context.h"

namespace lockstep::lower {

void run_statement(Context& cx, const Node& node);

/// Hoists and runs the statements of `block` in the present scope.
void run_block(Context& cx, const Node& block);

/// A Loop or a ForOf, which `continue` may name by any of `labels`.
void run_loop(Context& cx, const Node& node, const std::vector<std::string_view>& labels);

}  // namespace lockstep::lower
