#include "passes/prevent_folds.h"

#include <algorithm>

#include "analysis/ranges.h"
#include "ir/rewriter.h"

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

// Adds `id` to `factors`, and what it is a product or a quotient of.
void add_factors(const Function& fn, Id id, int reach, Ids& factors) {
  const Inst& inst = fn[id];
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
  const auto has_operand = [&](Op op) { return fn[inst.args[0]].op == op || fn[inst.args[1]].op == op; };
  switch (inst.op) {
    case Op::Add:
    case Op::Sub: return sides_share(fn, inst, add_terms);
    case Op::Mul:
      return is_zero(fn[inst.args[1]]) ||
             ((has_operand(Op::Div) || has_operand(Op::Sqrt)) && sides_share(fn, inst, add_factors));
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
    hidden = hidden.constant() == 0 ? Value{b.param(kFloat, {Param::Source::Zero})}
                                    : hidden * Value{b.param(kFloat, {Param::Source::One})};
    return apply(inst.op, x, y).id;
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
  bool is_needed = false;
  walk(fn, fn.body, [&](Id id) { is_needed |= may_be_folded(fn, fn[id]); });
  if (is_needed) fn = FoldPreventer(fn).run();
}

}  // namespace lockstep::passes
