#pragma once

#include <limits>

#include "analysis/ranges.h"

namespace lockstep::analysis {

/// How a value changes from one cell of a tile to the next, along x and along y:
/// not at all (0), by a constant (Ints only), or in no known way.
struct Variation {
  static constexpr int kVarying = std::numeric_limits<int>::max();

  std::array<int, 2> step = {};

  [[nodiscard]] bool is_uniform() const { return step[0] == 0 && step[1] == 0; }

  bool operator==(const Variation&) const = default;
};

/// For each value of scalar code, were it run over `tile`. Within a branch or a loop, this speaks of
/// the cells that are still there: a counter stays uniform though some cells leave early.
std::vector<Variation> find_variation(const ir::Function& fn, const Ranges& ranges, ir::Tile tile);

/// Whether `id` compares two Ints that change across the tile, but alike. It is uniform only as the sign of
/// their difference: a cell that has left its loop runs on, and may wrap.
bool compares_in_step(const ir::Function& fn, const std::vector<Variation>& variation, ir::Id id);

}  // namespace lockstep::analysis
