#pragma once

#include <span>
#include <string>
#include <string_view>

// The kernels behind device arrays, as JavaScript for our own compiler. Each writes a list.
//
// Reductions see a list as rows of `columns` cells, and work down the columns. Cells that are combined are
// then a fixed `step` apart, so every read is a run, and there is no division.

namespace lockstep::arrays {

/// `text` with `$0`, `$1` and so on replaced.
std::string fill(std::string_view text, std::initializer_list<std::string_view> pieces);

/// How many cells each round of a reduction combines.
inline constexpr int kRadix = 8;

/// `(list, step)`: cell x joins the cells x, x + step and so on, as far as the list goes. `join` is an
/// expression in `a` and `b`, and `part` one in `v` that says what is taken of each cell.
std::string fold_source(std::string_view join, std::string_view part = "v");

/// `(list, extremes, rows, rowStep)`: of the cells that a fold would join, the first row that has its
/// column's extreme, or NaN. If none has, the last row of all.
std::string locate_source();

/// `(array, n1, n2...)`: the cells in row-major order, given every size but the first.
std::string flatten_source(int rank);

inline constexpr int kMostMergedAxes = 3;

/// An axis of a view, as `merge_source` walks it.
struct MergeAxis {
  int axis = 0;
  bool is_reversed = false;
};

/// `(values, old, lead, stride0, stride1...)`: the list `old`, but with `values` where a view sees it. The
/// view's lowest element is `old[lead]`. `axes` are those of its `rank` that have several cells, by falling
/// stride.
std::string merge_source(int rank, std::span<const MergeAxis> axes);

}  // namespace lockstep::arrays
