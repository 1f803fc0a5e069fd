#include "analysis/cell_range.h"

#include <algorithm>

#include "analysis/ranges.h"
#include "ir/flow.h"

namespace lockstep::analysis {
namespace {

using namespace ir;

// A loop that only chooses among cells settles in a few. One that adds them up never does.
constexpr int kMostSweeps = 8;

// A bound beyond this came from the supposed cells, and not from the code.
constexpr double kLargestOwnBound = 1e18;

// A value is at most the greater of `constant`, and the greatest earlier cell plus `gain`.
struct Ceiling {
  double constant = -kInfinity;
  double gain = -kInfinity;

  bool operator==(const Ceiling&) const = default;
};

constexpr Ceiling kNoCeiling = {kInfinity, kInfinity};

Ceiling higher(const Ceiling& a, const Ceiling& b) {
  return {std::max(a.constant, b.constant), std::max(a.gain, b.gain)};
}

// With a `sign` of -1 it bounds the negated values, and so finds floors.
class CeilingFinder {
 public:
  CeilingFinder(const Function& fn, const Ranges& ranges, int sign)
      : fn_(fn), ranges_(ranges), sign_(sign), ceilings_(fn.size()) {}

  double run(std::span<const Id> cell, double steps) {
    const Ids order = values_in_order(fn_);
    for (int sweep = 0; sweep < kMostSweeps; ++sweep) {
      const std::vector<Ceiling> before = ceilings_;
      for (const Id id : order) ceilings_[id] = ceiling_of(id);
      if (ceilings_ != before) continue;
      const Ceiling found = higher(highest(cell), {0, 0});
      return found.constant + found.gain * steps;
    }
    return kInfinity;
  }

 private:
  static double most(const Range& range, int sign) { return sign > 0 ? range.hi : -range.lo; }

  [[nodiscard]] Ceiling highest(std::span<const Id> values) const {
    Ceiling found;
    for (const Id id : values) found = higher(found, ceilings_[id]);
    return found;
  }

  [[nodiscard]] Ceiling ceiling_of(Id id) const {
    const Inst& inst = fn_[id];
    if (inst.type != kNumber) return {};
    if (most(ranges_[id], sign_) < kLargestOwnBound) return {.constant = most(ranges_[id], sign_)};
    switch (inst.op) {
      case Op::Cell: return {.gain = 0};
      case Op::Min:
      case Op::Max: return highest(inst.args);
      case Op::Select: return highest(std::span(inst.args).subspan(1));
      case Op::Carried:
      case Op::Result: return highest(sources_of(fn_, id));
      case Op::Sub: return raised(inst.args[0], most(ranges_.operand(id, 1), -sign_));
      case Op::Add: {
        const size_t term = most(ranges_.operand(id, 1), sign_) < kLargestOwnBound ? 1 : 0;
        return raised(inst.args[1 - term], most(ranges_.operand(id, term), sign_));
      }
      default: return kNoCeiling;
    }
  }

  [[nodiscard]] Ceiling raised(Id value, double amount) const {
    if (!(std::abs(amount) < kLargestOwnBound)) return kNoCeiling;
    return {ceilings_[value].constant + amount, ceilings_[value].gain + amount};
  }

  const Function& fn_;
  const Ranges& ranges_;
  int sign_;
  std::vector<Ceiling> ceilings_;
};

}  // namespace

Range find_cell_range(Function fn, double steps) {
  for (Input& component : fn.recurrence.components)
    component = {.numbers = Input::Numbers::Whole, .min = -kUnbounded, .max = kUnbounded};
  const Ranges ranges = find_ranges(fn);
  const auto cell = std::span<const Id>(fn.body.yields).first(fn.outputs[0].components);
  if (!std::ranges::all_of(cell, [&](Id id) { return ranges[id].whole && !ranges[id].nan; })) return {};
  const double lo = -CeilingFinder(fn, ranges, -1).run(cell, steps);
  const Range range = Range::wholes(lo, CeilingFinder(fn, ranges, 1).run(cell, steps));
  return range.magnitude() < kLargestOwnBound ? range : Range{};
}

}  // namespace lockstep::analysis
