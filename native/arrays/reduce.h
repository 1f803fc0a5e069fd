#pragma once

#include "arrays/builtins.h"
#include "arrays/method.h"

// Reductions of any view, in a number of rounds that is logarithmic in the cells combined. Along an `axis`
// they give new row-major arrays without it; one that would have no axis left has a single cell. NaN wins a
// minimum and a maximum. `ArgMin` and `ArgMax` give the value, and then the index along the axis of the first
// cell that has it.

namespace lockstep::arrays {

constexpr CellType type_of_sums(CellType type) { return type == CellType::Byte ? CellType::Uint : type; }
constexpr CellType type_of_means(CellType type) { return is_whole(type) ? CellType::Float : type; }

/// In place of an axis: all cells, in row-major order.
inline constexpr int kAllAxes = -1;

/// Sums of whole numbers wrap, as in a typed array, or else under `checks_precision` are a fault. On WebGL1
/// one that would lose bits always is. The array has cells.
std::vector<Array> reduce(Builtins& builtins, const Array& array, Method reduction, int axis,
                          bool checks_precision = false);

/// Of all cells, as numbers that `builtins.pending` gains for results. A sum of whole numbers is exact, as
/// far as a double is.
void reduce_to_numbers(Builtins& builtins, const Array& array, Method reduction);

[[noreturn]] void refuse_extreme_of_nothing(const View& view);

/// As `reduce_to_numbers`, how many cells are truthy.
void count_truthy(Builtins& builtins, const Array& array);

/// As `Builtins::require_zero`, of every cell.
void require_all_zero(Builtins& builtins, const Array& list, const Problem& refusal);

}  // namespace lockstep::arrays
