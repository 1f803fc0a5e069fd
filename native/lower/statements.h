#pragma once

#include "lower/context.h"

namespace lockstep::lower {

void run_statement(Context& cx, const Node& node);

/// Hoists and runs the statements of `block` in the present scope.
void run_block(Context& cx, const Node& block);

}  // namespace lockstep::lower
