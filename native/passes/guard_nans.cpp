#include "passes/guard_nans.h"

#include <cmath>

#include "analysis/ranges.h"
#include "ir/rewriter.h"
#include "passes/observer.h"

namespace lockstep::passes {
namespace {

using namespace ir;

constexpr int kAllButSign = 0x7fffffff;

bool is_order(Op op) { return op == Op::Less || op == Op::LessEqual || op == Op::Equal; }

bool needs_guard(const Function& fn, const Inst& inst) {
  return (is_order(inst.op) || inst.op == Op::Min || inst.op == Op::Max) && fn[inst.args[0]].type == kFloat;
}

// Whether `inst` is NaN exactly when its first operand is.
bool follows_operand(const Inst& inst) {
  switch (inst.op) {
    case Op::Add:
    case Op::Mul: return std::isnormal(building().constant_of(inst.args[1]).value_or(0));
    case Op::Neg:
    case Op::Abs:
    case Op::Floor:
    case Op::Ceil:
    case Op::Trunc:
    case Op::Nearest: return true;
    default: return false;
  }
}

// These bits are in the order of the magnitudes, with NaN above Infinity.
Value magnitude_bits(Value x) {
  const Inst& inst = building()[x.id];
  return apply(Op::FloatBits, inst.op == Op::Abs ? Value{inst.args[0]} : x) & kAllButSign;
}

class NanGuard : public Rewriter {
 public:
  explicit NanGuard(const Function& fn) : Rewriter(fn), ranges_(analysis::find_ranges(fn)) {}

 private:
  Id rewrite(Id id) override {
    const Inst& inst = old[id];
    if (!needs_guard(old, inst)) return copy(id);
    const Value x = value(inst.args[0]);
    const Value y = value(inst.args[1]);

    // The commonest test, of a size against a limit, needs no guard if it is made on the bits.
    const analysis::Range& range = ranges_.operand(id, 0);
    if (is_order(inst.op) && range.nan && range.lo >= 0 && y.constant().value_or(0) > 0)
      return apply(inst.op, magnitude_bits(x), magnitude_bits(y)).id;

    Value result = apply(inst.op, x, y);
    for (const size_t side : {0, 1}) {
      if (!ranges_.operand(id, side).nan) continue;
      const Value operand = side == 0 ? x : y;
      const Value is_missing = is_nan(origin_of(operand));
      result = is_order(inst.op) ? result && !is_missing : select(is_missing, operand, result);
    }
    return result.id;
  }

  // The earliest value that is NaN exactly when `x` is, so that related values share one test.
  Value origin_of(Value x) {
    for (Id id = static_cast<Id>(origins_.size()); id <= x.id; ++id)
      origins_.push_back(follows_operand(out[id]) ? origins_[out[id].args[0]] : id);
    return {origins_[x.id]};
  }

  analysis::Ranges ranges_;
  Ids origins_;  // of the new function's values so far
};

}  // namespace

void guard_nans(Function& fn) {
  LOCKSTEP_PASS(fn);
  bool is_needed = false;
  walk(fn, fn.body, [&](Id id) { is_needed |= needs_guard(fn, fn[id]); });
  if (is_needed) fn = NanGuard(fn).run();
}

}  // namespace lockstep::passes
