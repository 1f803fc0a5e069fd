#pragma once

#include "arrays/builtins.h"

// Reductions of any view, in a number of rounds that is logarithmic in the cells combined. Along an `axis`
// they give new row-major arrays without it; one that would have no axis left has a single cell.

namespace lockstep::arrays {

/// NaN wins a minimum and a maximum. `ArgMin` and `ArgMax` give the value, and then the index along the axis
/// of the first cell that has it.
enum class Reduction : uint8_t { Sum, Min, Max, ArgMin, ArgMax, CumulativeSum };

/// In the order of the enum, as the shim knows them.
inline constexpr std::array<std::string_view, 6> kReductionNames = {"sum",    "min",    "max",
                                                                    "argmin", "argmax", "cumsum"};

constexpr int count_outputs(Reduction reduction) {
  return reduction == Reduction::ArgMin || reduction == Reduction::ArgMax ? 2 : 1;
}

/// In place of an axis: all cells, in row-major order.
inline constexpr int kAllAxes = -1;

/// Sums of whole numbers wrap, as in a typed array. On WebGL1 one that would lose bits is a fault.
std::vector<Array> reduce(Builtins& builtins, const Array& array, Reduction reduction, int axis);

/// Of all cells, as numbers that `builtins.pending` gains for results. A sum of whole numbers is exact, as
/// far as a double is.
void reduce_to_numbers(Builtins& builtins, const Array& array, Reduction reduction);

}  // namespace lockstep::arrays
