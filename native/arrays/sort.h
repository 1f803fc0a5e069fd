#pragma once

#include "arrays/builtins.h"

// Sorting is stable, and puts NaN last in either direction. Where there are procedures it is by radix, in
// time that follows the length. Elsewhere it merges, with a search for each cell: n log² n.
namespace lockstep::arrays {

struct Ordering {
  int row_length;
  bool descends = false;
  bool splits_zeros = false;  ///< -0 comes before 0, as in a typed array, where the backend can tell
};

/// For each cell of the sorted rows of `list`, which is contiguous, where in `list` it comes from.
Array sorted_positions(Builtins& builtins, const Array& list, const Ordering& ordering);

/// What comes first in each sorted row: `count` cells, or their indices within the row.
Array take_values(Builtins& builtins, const Array& list, const Array& positions, int row_length, int count);
Array take_indices(Builtins& builtins, const Array& positions, int row_length, int count);

/// Each row of `list`, ascending.
Array sorted_values(Builtins& builtins, const Array& list, int row_length);

}  // namespace lockstep::arrays
