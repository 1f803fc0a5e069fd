#include "passes/guard_floats.h"

#include "analysis/ranges.h"
#include "ir/rewriter.h"

namespace lockstep::passes {
namespace {

using namespace ir;

class FloatGuard : public Rewriter {
 public:
  explicit FloatGuard(const Function& fn) : Rewriter(fn), ranges_(analysis::find_ranges(fn)) {}

 private:
  Id rewrite(Id id) override {
    const Inst& inst = old[id];
    if (inst.op == Op::Or && are_mirrored(old[inst.args[0]], old[inst.args[1]]))
      return unless_nan(id, inst.args[0]);
    if (!is_elementwise(inst.op) || inst.args.size() != 2 || old[inst.args[0]].type != kFloat)
      return copy(id);
    const Value x = value(inst.args[0]);
    const Value y = value(inst.args[1]);
    if (inst.op == Op::Min || inst.op == Op::Max) {
      Value result = apply(inst.op, x, y);
      if (ranges_.operand(id, 0).nan) result = select(is_nan(x), x, result);
      if (ranges_.operand(id, 1).nan) result = select(is_nan(y), y, result);
      return result.id;
    }
    if (inst.op == Op::Less && x.constant() == 0 && old[inst.args[1]].op == Op::Abs)
      return unless_nan(id, id);
    if (ranges_.operand(id, 0).is_finite()) return copy(id);
    if (inst.op == Op::Mul && y.constant() == 0) return (x * (hidden_one() - 1)).id;
    if (inst.op == Op::Sub && x.id == y.id) return (x - x * hidden_one()).id;
    if (inst.op == Op::LessEqual && x.id == y.id) return (!is_nan(x)).id;
    return copy(id);
  }

  static bool are_mirrored(const Inst& a, const Inst& b) {
    return a.op == Op::Less && b.op == Op::Less && a.args[0] == b.args[1] && a.args[1] == b.args[0];
  }

  // Mesa rewrites these tests as `x != y`, which a NaN passes.
  Id unless_nan(Id test, Id comparison) {
    Value result{copy(test)};
    for (const size_t side : {0, 1}) {
      if (ranges_.operand(comparison, side).nan)
        result = result && !is_nan(value(old[comparison].args[side]));
    }
    return result.id;
  }

  Value hidden_one() { return {b.param(kFloat, {Param::Source::One})}; }

  analysis::Ranges ranges_;
};

}  // namespace

void guard_floats(Function& fn) { fn = FloatGuard(fn).run(); }

}  // namespace lockstep::passes
