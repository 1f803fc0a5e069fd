#include "passes/reduce_divisions.h"

#include <bit>

#include "analysis/ranges.h"
#include "ir/flow.h"
#include "ir/rewriter.h"
#include "passes/observer.h"

namespace lockstep::passes {
namespace {

using namespace ir;

// (n + 0.5) / d is at least 0.5 / d from a whole number. Three roundings and a reciprocal that is
// 2.5 ULP off stay within that while n is below this.
constexpr double kLargestPlainDividend = 1 << 19;

class DivisionReducer : public Rewriter {
 public:
  DivisionReducer(const Function& fn, const Target& target)
      : Rewriter(fn), target_(target), ranges_(analysis::find_ranges(fn)) {}

 private:
  Id rewrite(Id id) override {
    const Inst& inst = old[id];
    if (inst.op != Op::QuotU && inst.op != Op::RemU) return copy(id);
    const Value n = value(inst.args[0]);
    const Value d = value(inst.args[1]);
    const auto constant = static_cast<uint32_t>(static_cast<int32_t>(d.constant().value_or(0)));
    if (std::has_single_bit(constant))
      return (inst.op == Op::RemU ? n & (d - 1) : apply(Op::ShrU, n, std::countr_zero(constant))).id;

    if (target_.has_integers() && is_power_of_two(inst.args[1]) && ranges_.operand(id, 1).lo > 0)
      return (inst.op == Op::RemU ? n & (d - 1) : apply(Op::ShrU, n, exponent_of(d))).id;

    // An index that wraps around once at most. FXC takes the unsigned minimum of `n` and `n - d` to be `n`.
    const analysis::Range& dividend = ranges_.operand(id, 0);
    if (inst.op == Op::RemU && dividend.lo >= 0 && dividend.hi < 2 * ranges_.operand(id, 1).lo) {
      const Value wrapped = n - d;
      return (target_.dialect().is_gpu ? select(n < d, n, wrapped) : apply(Op::MinU, n, wrapped)).id;
    }

    const bool is_small =
        ranges_.operand(id, 0).is_whole_within(0, kLargestPlainDividend) && ranges_.operand(id, 1).lo >= 0;
    const bool has_own_division =
        target_.has_integers() && (!is_small || (target_.dialect().divides_scalars && inst.type.lanes == 1));
    if (has_own_division) return copy(id);
    const Value quotient = is_small ? estimate(n, d) : corrected(n, d);
    return (inst.op == Op::RemU ? n - quotient * d : quotient).id;
  }

  [[nodiscard]] bool is_power_of_two(Id id) const {
    const Inst& inst = old[id];
    switch (inst.op) {
      case Op::Const: return inst.value > 0 && std::has_single_bit(static_cast<uint32_t>(inst.value));
      case Op::Param: {
        const Param& param = old.params[inst.imm];
        return param.source == Param::Source::Scalar && old.signature.inputs[param.index].power_of_two;
      }
      case Op::Mul:
        return old[inst.args[1]].op == Op::Const && is_power_of_two(inst.args[1]) &&
               is_power_of_two(inst.args[0]);
      case Op::Shl:
      case Op::Splat: return is_power_of_two(inst.args[0]);
      default: return false;
    }
  }

  static Value exponent_of(Value power) { return (apply(Op::FloatBits, to_float(power)) >> 23) - 127; }

  static Value estimate(Value n, Value d) {
    const Value reciprocal = 1 / to_float(d);
    const Value quotient = (to_float(n) + 0.5) * reciprocal;
    return to_int(quotient);
  }

  // Up to 2^24. The first guess is kept low, so that its product with `d` is still exact.
  static Value corrected(Value n, Value d) {
    const Value reciprocal = 1 / to_float(d);
    const Value guess = to_int(to_float(n) * (reciprocal * (1 - 0x1p-20)));
    const Value rest = n - guess * d;
    const Value more = estimate(rest, d);
    const Value quotient = guess + more;
    const Value left = rest - more * d;
    const Value is_short = left >= d;
    const Value adjustment = select(is_short, 1, 0, Kind::Int);
    return quotient + select(left < 0, -1, adjustment);
  }

  const Target& target_;
  analysis::Ranges ranges_;
};

}  // namespace

void reduce_divisions(Function& fn, const Target& target) {
  LOCKSTEP_PASS(fn);
  if (contains(fn, fn.body, Op::QuotU) || contains(fn, fn.body, Op::RemU))
    fn = DivisionReducer(fn, target).run();
}

}  // namespace lockstep::passes
