#include "analysis/double_range.h"

#include <cmath>

namespace lockstep::analysis {
namespace {

using ir::Op;

// Of an operation whose result may be zero.
bool may_give_minus_zero(Op op, const Range& a, const Range& b) {
  switch (op) {
    case Op::Abs:
    case Op::Random: return false;
    case Op::Add: return a.minus_zero && b.minus_zero;
    case Op::Sub: return a.minus_zero && b.includes(0);
    case Op::Neg: return a.includes(0);
    case Op::Floor: return a.minus_zero;
    case Op::Ceil:
    case Op::Trunc:
    case Op::Round: return a.minus_zero || (a.lo < 0 && !a.whole);
    case Op::Rem: return a.minus_zero || a.lo < 0;
    case Op::Min:
    case Op::Max: return a.minus_zero || b.minus_zero;
    case Op::Mul:
      if (!a.whole || !b.whole) break;
      return a.minus_zero || b.minus_zero || (a.includes(0) && b.lo < 0) || (b.includes(0) && a.lo < 0);
    default: break;
  }
  return a.minus_zero || b.minus_zero || a.lo < 0 || b.lo < 0 || is_engine_math(op);
}

// A count stays finite however long it runs. What doubles on each turn does not.
bool may_overflow(Op op, const Range& a, const Range& b) {
  constexpr double kFar = 1.5 * kUnbounded;
  switch (op) {
    case Op::Add:
    case Op::Sub: return a.magnitude() + b.magnitude() > kFar;
    case Op::Mul: return a.magnitude() * b.magnitude() > kFar;
    case Op::FloorDiv: return a.magnitude() > kFar;
    case Op::Fround: return a.magnitude() > std::numeric_limits<float>::max();
    default: return false;
  }
}

}  // namespace

Range range_of_double(double constant) {
  if (std::isnan(constant)) return Range::of(constant);
  return {constant, constant, constant == std::floor(constant), false,
          constant == 0 && std::signbit(constant)};
}

Range double_range_of(Op op, ir::Kind kind, const Range& a, const Range& b) {
  const bool takes_reals = kind == ir::Kind::Number || kind == ir::Kind::Float;
  Range range = range_of(op, takes_reals ? ir::Kind::Number : kind, a, b);
  if (!takes_reals || row_of(op).gives != ir::Kind::Void || is_bit_operator(op)) return range;
  if (may_overflow(op, a, b)) {
    if (range.hi > kExactDouble) range.hi = kInfinity;
    if (range.lo < -kExactDouble) range.lo = -kInfinity;
  }
  range.minus_zero = range.includes(0) && may_give_minus_zero(op, a, b);
  return range;
}

}  // namespace lockstep::analysis
