#include "math/primitives.h"

namespace lockstep::math {
namespace {

/// 1 / x, and exactly so for a power of two: there one step of Newton's method leaves no error.
Value reciprocal(const Target& target, Value x) {
  const Value estimate = 1 / x;
  if (target.rounds_correctly()) return estimate;
  const Value error = 1 - opaque(target, estimate) * x;
  const Value is_ordinary = abs(x) > 0x1p-100 && abs(x) < 0x1p100;
  return select(is_ordinary, estimate + estimate * error, estimate);
}

/// x^y for a small `y` that is whole or half way between, so exact wherever the result can be.
Value power_by_products(const Target& target, Value x, Value y) {
  const Value size = abs(y);
  const auto with_root = [&] {
    const Value base = select(equal(x, -kInfinity), kInfinity, x);
    return select(base < 0, kNan, square_root(target, base));
  };
  const Value root = branch(
      is_whole(y), [] { return real(1); }, with_root);
  const Value power = whole_power(select(is_whole(y), x, abs(x)), floor(size)) * root;
  return select(y < 0, reciprocal(target, power), power);
}

/// Up to this exponent, the error of a driver's log2 stays small enough.
constexpr double kModestExponent = 8;

/// size^y for a positive, finite `size`.
Value positive_power(const Target& target, Value size, Value y) {
  // The logarithm is taken in two parts, as a driver's error grows with its size.
  const Scientific parts = split(target, size);
  const auto by_driver = [&] { return apply(ir::Op::DriverLog2, parts.mantissa); };
  const auto by_series = [&] { return log2_of_mantissa(target, parts.mantissa); };
  const Value fraction = target.dialect().has_driver_math
                             ? branch(abs(y) <= kModestExponent, by_driver, by_series)
                             : by_series();
  const Value finite = clamp(y, -1e30, 1e30);
  const Value whole_part = opaque(target, finite * parts.exponent);
  const Value sum = whole_part + finite * fraction;
  const Value power = exp2(target, sum);
  if (!target.dialect().has_driver_math) return power;
  return select(is_whole(sum) && abs(sum) < kExponentBias, power_of_two(target, sum, 0), power);
}

/// `power`, which is about size^y; but whole if it is a whole number's third, fourth or later root.
Value pin_root(const Target& target, Value power, Value size, Value y) {
  const Value is_root = abs(y * near_whole(target, 1 / y) - 1) < 0x1p-22;
  const Value whole = near_whole(target, power);
  const Value is_near = abs(power - whole) < power * 0x1p-19;
  return select(is_root && is_whole(size) && is_near, whole, power);
}

/// For any `y` but 0.
Value general_power(const Target& target, Value x, Value y) {
  const Value size = abs(x);
  const Value is_zero = equal(size, 0);
  const Value is_finite = size < kInfinity;
  const Value limit = select(equal(is_zero, y < 0), kInfinity, 0);
  const Value ordinary = pin_root(target, positive_power(target, size, y), size, y);
  const Value power = select(is_finite && !is_zero, ordinary, limit);

  const Value is_negative = x < 0;
  Value is_undefined =
      (is_negative && is_finite && !is_whole(y)) || (equal(size, 1) && equal(abs(y), kInfinity));
  if (target.has_integers()) is_undefined = is_undefined || is_nan(x) || is_nan(y);
  return select(is_undefined, kNan, negate_if(is_negative && is_whole(y) && !is_even(y), power));
}

}  // namespace

Value pow(const Target& target, Value x, Value y) {
  return branch(
      is_whole(y * 2) && abs(y) <= kLargestWholePower, [&] { return power_by_products(target, x, y); },
      [&] { return general_power(target, x, y); });
}

// The root is w + (x - w^2) / (w + root), for any w. With the nearest whole number as w, the dividend is
// exact for a whole `x`. So the result is w at its square, and on the right side of w elsewhere.
Value square_root(const Target& target, Value x) {
  const Value estimate = sqrt(x);
  if (target.rounds_correctly()) return estimate;
  const Value whole = near_whole(target, estimate);
  const Value excess = x - whole * whole;
  const Value pinned = whole + excess / (whole + estimate + 0x1p-100);  // never 0 / 0
  return select(estimate < 0x1p24, pinned, estimate);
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
  const Value length =
      square_root(target, a * a + b * b) * select(is_huge, 0x1p80, select(is_tiny, 0x1p-80, 1));
  return select(equal(abs(x), kInfinity) || equal(abs(y), kInfinity), kInfinity, length);
}

}  // namespace lockstep::math
