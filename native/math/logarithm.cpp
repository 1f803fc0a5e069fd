#include "math/primitives.h"

namespace lockstep::math {
namespace {

/// f - log(1 + f), for 1 + f a mantissa of `split`. With s = f / (2 + f), log(1 + f) is 2 atanh(s).
/// The difference is small, so the error of the division hardly shows.
Value shortfall(Value f) {
  const Value s = f / (f + 2);
  const Value square = s * s;
  return s * (f - square * polynomial(square, {0.666667819, 0.399770379, 0.298864067}));
}

/// `result` where `x` is positive and finite, and what every logarithm gives elsewhere.
Value within_domain(Value x, Value result) {
  const Value outside = select(equal(x, 0), -kInfinity, kNan);
  return select(x > 0, select(x < kInfinity, result, x), outside);
}

/// The driver's log2 is good to 2^-21 near 1, and to 3 ulp elsewhere.
Value unchecked_log(const Target& target, Value x) {
  if (target.dialect().has_driver_math) return apply(ir::Op::DriverLog2, x) * ln2;
  const auto [mantissa, exponent] = split(target, x);
  const Value f = mantissa - 1;
  return (f - shortfall(f)) + exponent * ln2;
}

/// A logarithm that is `whole` at `power`, and on the right side of it elsewhere, so that the floor
/// and the ceiling of the logarithm of a whole number are JavaScript's.
Value pin(Value logarithm, Value whole, Value x, Value power) {
  const Value ulp = abs(whole) * 0x1p-23;
  const Value above = max(logarithm, whole + ulp);
  const Value below = min(logarithm, whole - ulp);
  return select(x > power, above, select(x < power, below, whole));
}

/// log(1 + argument), except that from 1e9 up, where `argument` is about 2x and may overflow, log(2x).
Value log1p_or_log_of_twice(const Target& target, Value argument, Value x) {
  const Value is_huge = x > 1e9;
  return log1p(target, select(is_huge, x, argument)) + select(is_huge, ln2, 0);
}

}  // namespace

Value log2_of_mantissa(const Target& target, Value mantissa) {
  const Value f = mantissa - 1;
  return f + opaque(target, f * (log2e - 1) - shortfall(f) * log2e);
}

Value log(const Target& target, Value x) { return within_domain(x, unchecked_log(target, x)); }

Value log1p(const Target& target, Value x) {
  const Value sum = x + 1;
  const auto [mantissa, exponent] = split(target, sum);
  const Value f = select(equal(exponent, 0), x, mantissa - 1);  // `x` has the bits that `sum` lost
  return within_domain(sum, (f - shortfall(f)) + exponent * ln2);
}

Value log2(const Target& target, Value x) {
  const auto [mantissa, exponent] = split(target, x);
  return within_domain(x, pin(exponent + log2_of_mantissa(target, mantissa), exponent, mantissa, real(1)));
}

Value log10(const Target& target, Value x) {
  const auto [mantissa, exponent] = split(target, x);
  const Value logarithm = (exponent + log2_of_mantissa(target, mantissa)) * (ln2 / std::numbers::ln10);
  const Value whole = near_whole(target, logarithm);

  // Floats hold the powers from 1 to 1e10. The nearest float to any other stands for it.
  const Value pinned = pin(logarithm, whole, x, whole_power(real(10), whole));
  const Value snapped = select(abs(logarithm - whole) < abs(whole) * 0x1p-22, whole, logarithm);
  return within_domain(x, select(abs(whole - 5) <= 5, pinned, snapped));
}

Value asinh(const Target& target, Value x) {
  const Value size = abs(x);
  const Value square = x * x;
  return negate_if(x < 0, log1p_or_log_of_twice(target, size + square / (sqrt(square + 1) + 1), size));
}

Value acosh(const Target& target, Value x) {
  const Value excess = opaque(target, x - 1);
  return select(x < 1, kNan, log1p_or_log_of_twice(target, excess + sqrt(excess * (x + 1)), x));
}

Value atanh(const Target& target, Value x) {
  const Value size = abs(x);
  return negate_if(x < 0, log1p(target, size * 2 / (1 - size)) * 0.5);
}

}  // namespace lockstep::math
