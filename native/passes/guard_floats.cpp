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
    if (ranges_.operand(id, 0).is_finite()) return copy(id);
    if (inst.op == Op::Mul && y.constant() == 0) return (x * (hidden_one() - 1)).id;
    if (inst.op == Op::Sub && x.id == y.id) return (x - x * hidden_one()).id;
    if (inst.op == Op::LessEqual && x.id == y.id) return (!is_nan(x)).id;
    return copy(id);
  }

  Value hidden_one() { return {b.param(kFloat, {Param::Source::One})}; }

  analysis::Ranges ranges_;
};

}  // namespace

void guard_floats(Function& fn) { fn = FloatGuard(fn).run(); }

}  // namespace lockstep::passes
