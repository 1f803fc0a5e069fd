#include <cmath>

#include "math/primitives.h"

namespace lockstep::math {
namespace {

Value invert_if(Value condition, Value x) { return select(condition, 1 / x, x); }

/// x^y for y = 0.5, -1.5 and the like.
Value half_power(Value x, Value y) {
  const Value base = select(equal(x, -kInfinity), kInfinity, x);
  const Value power = invert_if(y < 0, whole_power(base, floor(abs(y))) * sqrt(base));
  return select(base < 0, kNan, power);
}

/// Up to this exponent, the error of a driver's log2 stays small enough.
constexpr double kModestExponent = 8;

/// size^y for a positive, finite `size`.
Value positive_power(const Target& target, Value size, Value y) {
  const auto by_driver = [&] { return apply(ir::Op::DriverExp2, y * apply(ir::Op::DriverLog2, size)); };
  const auto in_two_parts = [&] {
    const auto [mantissa, exponent] = split(target, size);
    const Value finite = clamp(y, -1e30, 1e30);
    return exp2(target, opaque(target, finite * exponent) + finite * log2_of_mantissa(target, mantissa));
  };
  return target.is_gl() ? branch(abs(y) <= kModestExponent, by_driver, in_two_parts) : in_two_parts();
}

/// For any `y` but 0.
Value general_power(const Target& target, Value x, Value y) {
  const Value size = abs(x);
  const Value is_zero = equal(size, 0);
  const Value is_finite = size < kInfinity;
  const Value limit = select(equal(is_zero, y < 0), kInfinity, 0);
  const Value power = select(is_finite && !is_zero, positive_power(target, size, y), limit);

  const Value is_negative = x < 0;
  Value is_undefined =
      (is_negative && is_finite && !is_whole(y)) || (equal(size, 1) && equal(abs(y), kInfinity));
  if (target.has_integers()) is_undefined = is_undefined || is_nan(x) || is_nan(y);
  return select(is_undefined, kNan, negate_if(is_negative && is_whole(y) && !is_even(y), power));
}

}  // namespace

Value pow(const Target& target, Value x, Value y) {
  const double known = std::abs(y.constant().value_or(0));
  if (known - std::floor(known) == 0.5 && known < 8) return half_power(x, y);
  return branch(
      is_whole(y) && abs(y) <= kLargestWholePower, [&] { return invert_if(y < 0, whole_power(x, abs(y))); },
      [&] { return general_power(target, x, y); });
}

Value cbrt(const Target& target, Value x) {
  const Value size = abs(x);
  const auto [mantissa, exponent] = split(target, size);
  const Value guess = exp2(target, (exponent + log2_of_mantissa(target, mantissa)) * (1.0 / 3));
  const Value root = guess + (size / (guess * guess) - guess) * (1.0 / 3);  // one step of Newton's method
  const Value whole = near_whole(target, root);
  const Value best = select(equal(whole * whole * whole, size), whole, root);
  return select(size > 0 && size < kInfinity, negate_if(x < 0, best), x);
}

Value hypot(const Target& target, Value x, Value y) {
  // A power of two keeps the squares in range and costs no accuracy.
  const Value size = abs(x) + abs(y);
  const Value is_huge = size > 0x1p50;
  const Value is_tiny = size < 0x1p-50;
  const Value scale = select(is_huge, 0x1p-80, select(is_tiny, 0x1p80, 1));
  const Value a = opaque(target, x * scale);
  const Value b = opaque(target, y * scale);
  const Value length = sqrt(a * a + b * b) * select(is_huge, 0x1p80, select(is_tiny, 0x1p-80, 1));
  return select(equal(abs(x), kInfinity) || equal(abs(y), kInfinity), kInfinity, length);
}

}  // namespace lockstep::math
