#include "analysis/range.h"

#include <algorithm>
#include <cmath>

#include "ir/evaluate.h"

namespace lockstep::analysis {
namespace {

using ir::Kind;
using ir::Op;

constexpr double kLargestFloat = std::numeric_limits<float>::max();
constexpr double kSmallestFloat = std::numeric_limits<float>::min();

// Far more than any driver's error in one operation, or a Math function's.
constexpr double kRoundingSlack = 1e-4;

Range truth(bool always, bool never) { return Range::wholes(always ? 1 : 0, never ? 0 : 1); }

Range negated(const Range& a) { return {-a.hi, -a.lo, a.whole, a.nan}; }

Range absolute(const Range& a) { return {std::max({a.lo, -a.hi, 0.0}), a.magnitude(), a.whole, a.nan}; }

// For an operation that is monotonic in each operand.
Range from_corners(Op op, const Range& a, const Range& b) {
  Range result{kInfinity, -kInfinity, a.whole && b.whole, a.nan || b.nan};
  for (const double x : {a.lo, a.hi}) {
    for (const double y : {b.lo, b.hi}) {
      const double corner = ir::evaluate(op, Kind::Number, x, y, 0);
      if (std::isnan(corner)) return {.whole = result.whole};
      result.lo = std::min(result.lo, corner);
      result.hi = std::max(result.hi, corner);
    }
  }
  return result;
}

// Rounding never changes a sign, but a tiny number may be flushed to 0.
double loosened_upper(double bound, bool whole) {
  if (std::isinf(bound)) return bound;
  if (std::abs(bound) < kSmallestFloat) return bound > 0 ? kSmallestFloat : 0;
  bound += std::abs(bound) * kRoundingSlack;
  if (whole) return std::clamp(std::ceil(bound), -kLargestFloat, kUnbounded);
  return bound > kLargestFloat ? kInfinity : std::max(bound, -kLargestFloat);
}

Range rounded(Range range, Kind kind) {
  if (kind == Kind::Int) return range.is_int32() ? range : Range::any(kind);
  const double exact = kind == Kind::Number ? kUintMax : kExactFloat;
  if (!range.whole || std::abs(range.hi) > exact) range.hi = loosened_upper(range.hi, range.whole);
  if (!range.whole || std::abs(range.lo) > exact) range.lo = -loosened_upper(-range.lo, range.whole);
  return range;
}

Range product(const Range& a, const Range& b) {
  Range result = from_corners(Op::Mul, a, b);
  if (a.lo >= 0 && b.lo >= 0) result.lo = std::max(result.lo, 0.0);
  result.nan |= (a.includes(0) && !b.is_finite()) || (b.includes(0) && !a.is_finite());
  return result;
}

Range quotient(Op op, const Range& a, const Range& b) {
  Range result = b.includes(0) ? Range{} : from_corners(op, a, b);
  result.whole = op == Op::FloorDiv;
  result.nan |= a.magnitude() > kLargestFloat && b.magnitude() > kLargestFloat;
  if (result.whole && !(a.whole && b.whole)) {
    const Range loose = rounded(quotient(Op::Div, a, b), Kind::Float);
    return {std::floor(loose.lo), std::floor(loose.hi), true, result.nan};
  }
  return result;
}

Range remainder(const Range& a, const Range& b) {
  const bool whole = a.whole && b.whole;
  const double largest = std::max(b.magnitude() - (whole ? 1 : 0), 0.0);
  return {std::max(std::min(a.lo, 0.0), -largest), std::min(std::max(a.hi, 0.0), largest), whole,
          !a.is_finite() || b.nan || b.includes(0)};
}

Range as_int32(const Range& a) {
  if (a.lo < kIntMin || a.hi > kIntMax) return Range::any(Kind::Int);
  const Range range = Range::wholes(std::trunc(a.lo), std::trunc(a.hi));
  return a.nan ? join(range, Range::of(0)) : range;
}

Range as_uint32(const Range& a) {
  if (a.is_whole_within(0, kUintMax)) return a;
  if (a.is_constant()) return Range::of(static_cast<uint32_t>(ir::to_int32(a.lo)));
  return as_int32(a).lo >= 0 ? as_int32(a) : Range::wholes(0, kUintMax);
}

Range bitwise(Op op, const Range& a, const Range& b) {
  if (op == Op::BitAnd && (a.lo >= 0 || b.lo >= 0)) {
    return Range::wholes(0, std::min(a.lo >= 0 ? a.hi : kIntMax, b.lo >= 0 ? b.hi : kIntMax));
  }
  if (op != Op::BitAnd && b.is(0)) return a;
  double power = 1;
  while (power <= std::max({a.hi, b.hi, -a.lo - 1, -b.lo - 1})) power *= 2;
  return Range::wholes(a.lo >= 0 && b.lo >= 0 ? 0 : -power, power - 1);
}

Range shifted(Op op, const Range& a, Range count) {
  count = as_int32(count);
  if (count.is_constant()) count = Range::of(ir::to_int32(count.lo) & 31);
  if (!count.is_whole_within(0, 31)) count = Range::wholes(0, 31);
  const auto power = [](double exponent) { return static_cast<double>(1U << static_cast<int>(exponent)); };
  const Range scale = Range::wholes(power(count.lo), power(count.hi));
  if (op == Op::Shl) return rounded(product(as_int32(a), scale), Kind::Int);
  return from_corners(Op::FloorDiv, op == Op::Shr ? as_int32(a) : as_uint32(a), scale);
}

// Arithmetic treats a whole number as finite however it grows. A test sees that its float32 can overflow.
Range as_tested(Range range) {
  if (!range.whole || range.magnitude() <= kLargestFloat || range.is_constant()) return range;
  if (range.hi > kLargestFloat) range.hi = kInfinity;
  if (range.lo < -kLargestFloat) range.lo = -kInfinity;
  range.nan = true;
  return range;
}

Range compared(Op op, const Range& a, const Range& b) {
  const bool ordered = !a.nan && !b.nan;
  switch (op) {
    case Op::Less: return truth(ordered && a.hi < b.lo, a.lo >= b.hi);
    case Op::LessEqual: return truth(ordered && a.hi <= b.lo, a.lo > b.hi);
    default: return truth(a.is_constant() && b.is(a.lo), a.hi < b.lo || b.hi < a.lo);
  }
}

Range of_math_function(Op op, const Range& a) {
  switch (op) {
    case Op::Sqrt:
      return {std::sqrt(std::max(a.lo, 0.0)), std::sqrt(std::max(a.hi, 0.0)), false, a.nan || a.lo < 0};
    case Op::Sin:
    case Op::Cos: return {-1, 1, false, !a.is_finite()};
    case Op::Tanh: return {-1, 1, false, a.nan};
    case Op::Atan: return {-2, 2, false, a.nan};
    case Op::Exp:
    case Op::DriverExp2: return {0, kInfinity, false, a.nan};
    case Op::Random: return {0, 1, false, false};
    default: return {};
  }
}

}  // namespace

Range Range::of(double value) {
  if (std::isnan(value)) return {0, 0, true, true};
  const bool whole = value == std::floor(value);
  if (!whole || std::abs(value) > kExactDouble) value = ir::narrow(Kind::Float, value);
  return {value, value, whole, false};
}

Range Range::any(Kind kind) {
  if (kind == Kind::Bool) return wholes(0, 1);
  return kind == Kind::Int ? wholes(kIntMin, kIntMax) : Range{};
}

Range join(const Range& a, const Range& b) {
  return {std::min(a.lo, b.lo), std::max(a.hi, b.hi), a.whole && b.whole, a.nan || b.nan,
          a.minus_zero || b.minus_zero};
}

Range range_of(Op op, Kind kind, const Range& a, const Range& b) {
  switch (op) {
    case Op::Add:
    case Op::Sub: return rounded(from_corners(op, a, b), kind);
    case Op::Mul: return rounded(product(a, b), kind);
    case Op::Neg: return kind == Kind::Int ? rounded(negated(a), kind) : negated(a);
    case Op::Abs: return kind == Kind::Int ? rounded(absolute(a), kind) : absolute(a);
    case Op::Min:
    case Op::Max:
    case Op::And:
    case Op::Or: return from_corners(op, a, b);
    case Op::Not: return truth(a.is(0), a.is(1));
    case Op::Div:
    case Op::Quotient:
    case Op::FloorDiv: return rounded(quotient(op, a, b), kind);
    case Op::Rem: return remainder(a, b);
    case Op::Floor:
    case Op::Ceil:
    case Op::Trunc:
    case Op::Round:
      return {ir::evaluate(op, kind, a.lo, 0, 0), ir::evaluate(op, kind, a.hi, 0, 0), true, a.nan};
    case Op::Nearest: return {std::ceil(a.lo - 0.5), std::floor(a.hi + 0.5), true, a.nan};
    case Op::Fround:
    case Op::ToFloat: return rounded(a, Kind::Float);
    case Op::UintToFloat: return rounded(as_uint32(a), Kind::Float);
    case Op::ToInt: return a.nan ? Range::any(Kind::Int) : as_int32(a);
    case Op::FloatBits: return Range::any(Kind::Int);
    case Op::BitsFloat: return Range::any(Kind::Float);
    case Op::Imul: return rounded(product(as_int32(a), as_int32(b)), Kind::Int);
    case Op::BitAnd:
    case Op::BitOr:
    case Op::BitXor: return bitwise(op, as_int32(a), as_int32(b));
    case Op::Shl:
    case Op::Shr:
    case Op::ShrU: return rounded(shifted(op, a, b), kind);
    case Op::Clz: return Range::wholes(0, 32);
    case Op::QuotU: return rounded(quotient(Op::FloorDiv, as_uint32(a), as_uint32(b)), kind);
    case Op::RemU: return rounded(remainder(as_uint32(a), as_uint32(b)), kind);
    case Op::MinU: return rounded(from_corners(Op::Min, as_uint32(a), as_uint32(b)), kind);
    case Op::LessU: return compared(Op::Less, as_uint32(a), as_uint32(b));
    case Op::Less:
    case Op::LessEqual:
    case Op::Equal: return compared(op, as_tested(a), as_tested(b));
    case Op::IsNan: return truth(false, !as_tested(a).nan);
    default: return rounded(of_math_function(op, a), kind);
  }
}

}  // namespace lockstep::analysis
