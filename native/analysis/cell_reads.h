#pragma once

#include <array>
#include <vector>

#include "analysis/ranges.h"

namespace lockstep::analysis {

/// The whole numbers from `lo` to `hi`.
struct Distances {
  double lo = 0;
  double hi = 0;

  [[nodiscard]] bool includes_zero() const { return lo <= 0 && hi >= 0; }
};

/// How far a Cell may be from the cell that reads it, along x, y and z. Earlier cells are below 0.
struct CellRead {
  ir::Id id = ir::kNone;
  std::array<Distances, 3> offset = {};

  [[nodiscard]] bool may_be_earlier() const { return is_below_zero(&Distances::lo); }
  [[nodiscard]] bool is_earlier() const { return is_below_zero(&Distances::hi); }

 private:
  [[nodiscard]] bool is_below_zero(double Distances::*end) const {
    return offset[offset[2].*end != 0 ? 2 : offset[1].*end != 0 ? 1 : 0].*end < 0;
  }
};

/// Bounds each Cell of `fn`, whose offsets are still Numbers. A range alone cannot: `Math.max(x - 2, 0)` may
/// be any column, yet is never more than 2 from x.
std::vector<CellRead> find_cell_reads(const ir::Function& fn, const Ranges& ranges);

}  // namespace lockstep::analysis
