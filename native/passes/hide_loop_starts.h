#pragma once

#include "ir/function.h"

namespace lockstep::passes {

/// Starts each loop from values that a driver cannot see. Where it can see them, Direct3D's compiler runs the
/// loop itself to learn its length, which for a thousand turns takes seconds. The loops that are worth
/// unrolling have been by now. That compiler can also crash where a loop starts from the same unknown value
/// as one around it, so each depth has a zero of its own. Run it last: it blurs the counters' ranges.
void hide_loop_starts(ir::Function& fn);

}  // namespace lockstep::passes
