#include "passes/prevent_folds.h"

#include <algorithm>

#include "analysis/ranges.h"
#include "ir/rewriter.h"
#include "passes/observer.h"

namespace lockstep::passes {
namespace {

using namespace ir;

// How many operations deep a driver is taken to look.
constexpr int kReach = 4;

// Constants can all be combined, so they count as one term.
constexpr Id kAnyConstant = kNone;

// Adds `id` to `terms`, and what it is a sum of.
void add_terms(const Function& fn, Id id, int reach, Ids& terms) {
  const Inst& inst = fn[id];
  terms.push_back(inst.op == Op::Const ? kAnyConstant : id);
  if (reach == 0) return;
  if (inst.op == Op::Add || inst.op == Op::Sub || inst.op == Op::Neg) {
    for (const Id arg : inst.args) add_terms(fn, arg, reach - 1, terms);
  } else if (inst.op == Op::Mul && fn[inst.args[1]].op == Op::Const) {
    add_terms(fn, inst.args[0], reach - 1, terms);
  }
}

bool is_estimate(const Inst& inst) { return inst.op == Op::Div || inst.op == Op::Sqrt; }

// math/ selects between a whole result and the driver's estimate. A driver may fold into the latter.
const Inst& unpinned(const Function& fn, Id id) {
  const Inst& inst = fn[id];
  return inst.op == Op::Select && is_estimate(fn[inst.args[2]]) ? fn[inst.args[2]] : inst;
}

// Adds `id` to `factors`, and what it is a product or a quotient of.
void add_factors(const Function& fn, Id id, int reach, Ids& factors) {
  const Inst& inst = unpinned(fn, id);
  if (inst.op != Op::Const) factors.push_back(id);
  if (reach == 0 || (inst.op != Op::Mul && inst.op != Op::Div && inst.op != Op::Neg && inst.op != Op::Abs))
    return;
  for (const Id arg : inst.args) add_factors(fn, arg, reach - 1, factors);
}

bool sides_share(const Function& fn, const Inst& inst, void (*add_parts)(const Function&, Id, int, Ids&)) {
  std::array<Ids, 2> parts;
  for (const size_t side : {0, 1}) add_parts(fn, inst.args[side], kReach, parts[side]);
  return std::ranges::find_first_of(parts[0], parts[1]) != parts[0].end();
}

bool is_zero(const Inst& inst) { return inst.op == Op::Const && inst.value == 0; }

bool may_be_folded(const Function& fn, const Inst& inst) {
  if (inst.type != kFloat) return false;
  const auto is_estimated = [&](Id arg) { return is_estimate(unpinned(fn, arg)); };
  switch (inst.op) {
    case Op::Add:
    case Op::Sub: return sides_share(fn, inst, add_terms);
    case Op::Mul:
      return is_zero(fn[inst.args[1]]) ||
             (std::ranges::any_of(inst.args, is_estimated) && sides_share(fn, inst, add_factors));
    case Op::Div: return is_zero(fn[inst.args[0]]) || sides_share(fn, inst, add_factors);
    default: return false;
  }
}

class FoldPreventer : public Rewriter {
 public:
  explicit FoldPreventer(const Function& fn) : Rewriter(fn), ranges_(analysis::find_ranges(fn)) {}

 private:
  Id rewrite(Id id) override {
    const Inst& inst = old[id];
    if (!may_be_folded(old, inst) || is_exact(id)) return copy(id);
    Value x = value(inst.args[0]);
    Value y = value(inst.args[1]);
    Value& hidden = y.constant() == 0 ? y : x;
    hidden = disguised(hidden, inst.op);
    return apply(inst.op, x, y).id;
  }

  // The disguise is of the other kind than `user`, or the driver could cancel across it: x * one / x is one.
  Value disguised(Value x, Op user) {
    if (x.constant() == 0) return {b.param(kFloat, {Param::Source::Zero})};
    if (user == Op::Add || user == Op::Sub) return x * Value{b.param(kFloat, {Param::Source::One})};
    return x - Value{b.param(kFloat, {Param::Source::Zero})};
  }

  // Sums and products of small whole numbers do obey that algebra.
  [[nodiscard]] bool is_exact(Id id) const {
    const auto is_small = [](const analysis::Range& range) {
      return range.is_whole_within(1 - analysis::kExactFloat, analysis::kExactFloat - 1);
    };
    return old[id].op != Op::Div && is_small(ranges_.operand(id, 0)) && is_small(ranges_.operand(id, 1));
  }

  analysis::Ranges ranges_;
};

}  // namespace

void prevent_folds(Function& fn) {
  LOCKSTEP_PASS(fn);
  bool is_needed = false;
  walk(fn, fn.body, [&](Id id) { is_needed |= may_be_folded(fn, fn[id]); });
  if (is_needed) fn = FoldPreventer(fn).run();
}

}  // namespace lockstep::passes
