#pragma once

#include "ir/function.h"

namespace lockstep::passes {

/// Makes a recurrence a whole CPU kernel, in the code of one of the `lanes` cells that go in step. Thread x
/// counts those, so `widen` makes vectors of them. Invocation 2 and 3 are the first row of tiles and their
/// end. With `has_interior`, the cells far from every edge get code of their own.
///
/// If cells read to their left, a tile is a *strip* of `lanes` rows, each behind the one above by the
/// schedule's delay. At one step of a strip of four, with a delay of 1:
///
///     . . . . . h h        h: in the history, from the strip above
///     . . . . . r 3        r: in registers, from the last two steps
///     . . . . r 2          0 to 3: the lanes
///     . . . r 1
///     . . r 0
///
/// So a neighbour costs at most a shuffle, and only lane 0 is stored. Otherwise a tile is one row, and the
/// lanes are neighbours in it.
void sweep_strips(ir::Function& fn, int lanes, bool has_interior);

}  // namespace lockstep::passes
