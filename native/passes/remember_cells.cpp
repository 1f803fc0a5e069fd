#include "passes/remember_cells.h"

#include <algorithm>
#include <limits>

#include "analysis/range.h"
#include "ir/flow.h"
#include "ir/rewriter.h"
#include "passes/observer.h"

namespace lockstep::passes {
namespace {

using namespace ir;
using Values = std::vector<Value>;

class CellRememberer : public Rewriter {
 public:
  CellRememberer(const Function& fn, Fold fold)
      : Rewriter(fn), fold_(fold), model_(fn.recurrence.components[0]) {}

 private:
  Ids finish(Ids yields) override {
    Values cell;
    for (int i = 0; i < old.outputs[0].components; ++i) {
      b.emit(Op::Remember, kVoid, {yields[i]}, i);
      cell.push_back(is_double() ||
                             (model_.max <= analysis::kExactFloat && model_.min >= -analysis::kExactFloat)
                         ? Value{yields[i]}
                         : apply(Op::Fround, {yields[i]}));
    }
    if (fold_ == Fold::None) return yields;
    out.recurrence.is_folded = true;
    if (fold_ == Fold::Last) return yields;

    along_ = {b.emit(Op::Thread, kNumber, {}, axis())};
    out.recurrence.reach[axis()] = std::max(out.recurrence.reach[axis()], 1);
    const Values totals = fold_ == Fold::Sum ? sum(cell) : fold_ <= Fold::Max ? extreme(cell) : place(cell);
    yields.clear();
    for (const Value total : totals) {
      b.emit(Op::Remember, kVoid, {total.id}, static_cast<int>(cell.size() + yields.size()));
      yields.push_back(total.id);
    }
    out.outputs[0].components = static_cast<int>(totals.size());
    return yields;
  }

  [[nodiscard]] int axis() const { return old.recurrence.schedule.axis(); }

  // A new component, as the cell before this one in its lane has it, or else `first`.
  Value so_far(const Input& component, Operand first) {
    out.recurrence.components.push_back(component);
    Ids offsets(3, b.number(0));
    offsets[axis()] = b.number(-1);
    const Value earlier{
        b.emit(Op::Cell, kNumber, offsets, static_cast<int>(out.recurrence.components.size()) - 1)};
    return select(along_ < 1, first, earlier);
  }

  // Each addition's error is found exactly, as by Knuth, so a long lane is as accurate as a tree of sums.
  Values sum(const Values& cell) {
    Value total = so_far({}, 0);
    Value lost = so_far({}, 0);
    for (const Value term : cell) {
      const Value next = total + term;
      const Value added = next - total;
      const Value lost_of_total = total - (next - added);
      lost = lost + (lost_of_total + (term - added));
      total = next;
    }
    // What was lost is given back as soon as it shows, or its own sum would round. Infinity has lost nothing.
    const Value whole = total + lost;
    const Value rest = lost - (whole - total);
    const Value is_finite =
        abs(total) <= (is_double() ? std::numeric_limits<double>::max() : std::numeric_limits<float>::max());
    const Value kept = select(is_finite, whole, total);
    return {kept, select(is_finite, rest, 0)};
  }

  Values extreme(const Values& cell) {
    const Op op = fold_ == Fold::Min ? Op::Min : Op::Max;
    Value best = so_far(model_, cell[0]);
    for (size_t i = 0; i < cell.size(); ++i) {
      const Id own = old.body.yields[i];
      const bool is_outdone =
          std::ranges::any_of(std::span(old.body.yields).first(cell.size()),
                              [&](Id other) { return other != own && is_extreme_of(other, op, own); });
      if (!is_outdone) best = apply(op, best, cell[i]);
    }
    return {best};
  }

  // Whether `value` is `part`, or surely an `op` of it and more. One component is often the best of the rest.
  [[nodiscard]] bool is_extreme_of(Id value, Op op, Id part, int depth = 0) const {
    constexpr int kDeepest = 6;
    const Inst& inst = old[value];
    const Inst& other = old[part];
    if (value == part) return true;
    if (depth == kDeepest) return false;
    if (inst.op == Op::Const && other.op == Op::Const)
      return op == Op::Max ? inst.value >= other.value : inst.value <= other.value;
    if (inst.op == Op::Result && other.op == Op::Result && inst.owner == other.owner) {
      return std::ranges::equal(sources_of(old, value), sources_of(old, part),
                                [&](Id a, Id b) { return is_extreme_of(a, op, b, depth + 1); });
    }
    return inst.op == op &&
           std::ranges::any_of(inst.args, [&](Id arg) { return is_extreme_of(arg, op, part, depth + 1); });
  }

  Values place(const Values& cell) {
    Input position{.numbers = Input::Numbers::Whole, .min = 0, .max = analysis::kExactFloat};
    position.layout.format = model_.layout.format;
    Value best = so_far(model_, cell[0]);
    Value where = so_far(position, 0);
    const Value first = along_ * static_cast<double>(cell.size());
    for (int i = 0; i < std::ssize(cell); ++i) {
      const Value is_better = fold_ == Fold::ArgMin ? cell[i] < best : cell[i] > best;
      const Value is_a_number = !is_nan(best);
      const Value wins = is_better || (is_a_number && is_nan(cell[i]));
      best = select(wins, cell[i], best);
      where = select(wins, first + i, where);
    }
    return {best, where};
  }

  Fold fold_;
  const Input& model_;
  Value along_;
};

}  // namespace

void remember_cells(Function& fn, Fold fold) {
  LOCKSTEP_PASS(fn);
  fn = CellRememberer(fn, fold).run();
}

}  // namespace lockstep::passes
