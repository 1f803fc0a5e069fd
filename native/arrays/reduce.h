#pragma once

#include "arrays/builtins.h"

// Reductions of any view, in a number of passes that is logarithmic in the cells combined. Along an `axis`
// they give new row-major arrays without it; one that would have no axis left has a single cell.

namespace lockstep::arrays {

enum class Extreme : uint8_t { Min, Max };

/// In place of an axis: all cells, in row-major order.
inline constexpr int kAllAxes = -1;

/// Exact for whole numbers, as far as a double is.
double total(Builtins& builtins, const Array& array);

/// Whole numbers wrap, as in a typed array. On WebGL1 these two throw a Diagnostic where bits would be lost.
Array sum(Builtins& builtins, const Array& array, int axis);
Array cumulative_sum(Builtins& builtins, const Array& array, int axis);

/// NaN wins.
Array extreme(Builtins& builtins, const Array& array, int axis, Extreme which);

struct Located {
  Array value;
  Array index;  ///< along the axis, of the first cell that has the value
};

Located locate_extreme(Builtins& builtins, const Array& array, int axis, Extreme which);

/// Reads back the first cell of a result.
double first_of(Builtins& builtins, const Array& array);

}  // namespace lockstep::arrays
