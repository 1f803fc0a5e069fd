#pragma once

#include <utility>
#include <vector>

#include "analysis/range.h"
#include "ir/function.h"

namespace lockstep::analysis {

/// The ranges that hold at one point of a function: those of the definitions, narrowed by the
/// conditions that lead there.
class Assumptions {
 public:
  explicit Assumptions(const ir::Function& fn) : fn_(fn), current_(fn.size()) {}

  [[nodiscard]] const Range& operator[](ir::Id id) const { return current_[id]; }
  void define(ir::Id id, const Range& range) { current_[id] = range; }

  /// Narrows what `condition` compares, until `retract` is given an earlier `mark`.
  void assume(ir::Id condition, bool holds, int depth = 0);
  [[nodiscard]] size_t mark() const { return undo_.size(); }
  void retract(size_t mark);

 private:
  void assume_result(const ir::Inst& result, bool holds, int depth);
  void assume_order(ir::Id low, ir::Id high, bool is_strict, bool are_numbers);
  void assume_different(ir::Id id, ir::Id other);
  void narrow(ir::Id id, double lo, double hi, bool is_number);

  const ir::Function& fn_;
  std::vector<Range> current_;
  std::vector<std::pair<ir::Id, Range>> undo_;
};

}  // namespace lockstep::analysis
