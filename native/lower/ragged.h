#pragma once

#include "lower/context.h"

// What `GPU.ragged` makes: one list, which has the position of each row's start, the position of the last
// row's end, and then the rows. So 'AB', '' and 'C' are [4, 6, 6, 7, 65, 66, 67].

namespace lockstep::lower {

Id count_ragged_rows(Context& cx, int input);

/// 0 for a row that is not there.
Id ragged_row_length(Context& cx, int input, Id row);

/// Out of range it gives 0, or faults under checkBounds.
Id read_ragged(Context& cx, int input, Id row, Id column);

}  // namespace lockstep::lower
