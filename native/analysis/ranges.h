#pragma once

#include <vector>

#include "analysis/leaf_ranges.h"
#include "ir/function.h"

namespace lockstep::analysis {

/// The range of every value, and the most turns that each loop can make.
struct Ranges {
  /// Where the value is defined, given the branches taken to get there.
  [[nodiscard]] const Range& operator[](ir::Id id) const { return defined[id]; }

  /// Operand `index` (below 4) where `user` runs, which later branches may have narrowed.
  [[nodiscard]] const Range& operand(ir::Id user, size_t index) const { return used[user][index]; }

  std::vector<Range> defined;
  std::vector<std::array<Range, ir::kMaxRank>> used;
  std::vector<double> turns;  ///< for a Loop: how often it can reach its end; kUnbounded if unknown
  std::vector<Range> locals;  ///< what each local array may hold
};

enum class Reads : uint8_t {
  InRange,   ///< a Read gives one of its array's elements, or its value is not used
  Anywhere,  ///< once code is speculated, it may give anything and still feed another Read
};

/// Takes a function of any stage after `flatten_exits`.
Ranges find_ranges(const ir::Function& fn, Reads reads = Reads::InRange, const Supposing& supposing = {});

}  // namespace lockstep::analysis
