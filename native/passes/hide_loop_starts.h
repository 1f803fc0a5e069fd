#pragma once

#include "ir/function.h"

namespace lockstep::passes {

/// Starts each loop from values that a driver cannot see, because of what Direct3D's compiler does with them:
/// - Given a counter's start, it runs the loop to learn its length, which for a thousand turns takes seconds.
///   The loops that are worth unrolling have been by now.
/// - Given the starts of two masks, it may conclude that one never changes, and drop the loop.
/// - It can crash where a loop starts from the same unknown value as one around it. So each depth has a zero
///   of its own.
///
/// Run it last: it blurs the counters' ranges.
void hide_loop_starts(ir::Function& fn);

}  // namespace lockstep::passes
