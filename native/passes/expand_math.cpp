#include "passes/expand_math.h"

#include <cassert>

#include "analysis/ranges.h"
#include "ir/rewriter.h"
#include "math/library.h"
#include "passes/observer.h"

namespace lockstep::passes {
namespace {

using ir::Id;
using ir::Op;
using ir::Value;

using Unary = Value (*)(const ir::Target&, Value);

Unary unary_function(Op op) {
  switch (op) {
    case Op::Clz: return math::clz;
    case Op::Round: return math::round;
    case Op::Exp: return math::exp;
    case Op::Expm1: return math::expm1;
    case Op::Log: return math::log;
    case Op::Log1p: return math::log1p;
    case Op::Log2: return math::log2;
    case Op::Log10: return math::log10;
    case Op::Sqrt: return math::square_root;
    case Op::Cbrt: return math::cbrt;
    case Op::Sin: return math::sin;
    case Op::Cos: return math::cos;
    case Op::Tan: return math::tan;
    case Op::Asin: return math::asin;
    case Op::Acos: return math::acos;
    case Op::Atan: return math::atan;
    case Op::Sinh: return math::sinh;
    case Op::Cosh: return math::cosh;
    case Op::Tanh: return math::tanh;
    case Op::Asinh: return math::asinh;
    case Op::Acosh: return math::acosh;
    case Op::Atanh: return math::atanh;
    case Op::Random: return math::random;
    default: return nullptr;
  }
}

bool needs_expanding(Op op, const ir::Function& fn, const ir::Target& target) {
  if (fn.signature.is_double && is_engine_math(op)) return false;
  return is_library_math(op) || op == Op::Clz || (op == Op::Sqrt && !target.rounds_correctly());
}

class MathExpander : public ir::Rewriter {
 public:
  MathExpander(const ir::Function& fn, const ir::Target& target)
      : Rewriter(fn), target_(target), ranges_(analysis::find_ranges(fn)) {}

 private:
  Id rewrite(Id id) override {
    const ir::Inst& inst = old[id];
    if (!needs_expanding(inst.op, old, target_)) return copy(id);

    const math::Bounded x{value(inst.args[0]), ranges_.operand(id, 0)};
    if (is_double() && inst.op == Op::Round) return math::round_double(x.value).id;
    if (const Unary function = unary_function(inst.op)) return function(target_, x.value).id;

    const math::Bounded y{value(inst.args[1]), ranges_.operand(id, 1)};
    switch (inst.op) {
      case Op::Pow: return math::pow(target_, x.value, y.value).id;
      case Op::Hypot: return math::hypot(target_, x.value, y.value).id;
      case Op::Atan2: return math::atan2(target_, x.value, y.value).id;
      case Op::Quotient: return math::quotient(target_, x, y).id;
      case Op::FloorDiv: return math::floor_div(target_, x, y).id;
      default:
        assert(inst.op == Op::Rem);
        return (is_double() ? math::rem_of_doubles(x, y) : math::rem(target_, x, y)).id;
    }
  }

  const ir::Target& target_;
  analysis::Ranges ranges_;
};

}  // namespace

void expand_math(ir::Function& fn, const ir::Target& target) {
  LOCKSTEP_PASS(fn);
  bool has_math = false;
  walk(fn, fn.body, [&](Id id) { has_math |= needs_expanding(fn[id].op, fn, target); });
  if (has_math) fn = MathExpander(fn, target).run();
}

}  // namespace lockstep::passes
