#include "math/primitives.h"

#include <iterator>

namespace lockstep::math {

using ir::Op;

namespace {

/// 2^n for a whole `n` from -8 to 8. Times 256 it is a small whole number, so rounding mends the driver's.
Value small_power_of_two(Value n) { return floor(apply(Op::DriverExp2, n + 8) + 0.5) * 0x1p-8; }

/// With n = 16 q + r, 2^n is (2^q)^8 * 2^r * (2^q)^8. In that order no product leaves a float's range.
/// Direct3D regroups products, so the order is held by a `max` that it cannot see through.
Value power_of_two_by_squaring(Value n) {
  const Value sixteens = floor(n * (1.0 / 16) + 0.5);
  Value half = small_power_of_two(sixteens);
  for (int i = 0; i < 3; ++i) half = half * half;
  const Value rest = small_power_of_two(n - sixteens * 16);
  return max(half * rest, Value{ir::building().param(ir::kFloat, {ir::Param::Source::Zero})}) * half;
}

}  // namespace

Value polynomial(Value x, std::initializer_list<double> coefficients) {
  auto next = std::rbegin(coefficients);
  Value sum = real(*next);
  while (++next != std::rend(coefficients)) sum = sum * x + *next;
  return sum;
}

Value opaque(const Target& target, Value x) {
  if (!target.dialect().folds_floats) return x;
  return x * Value{ir::building().param(ir::kFloat, {ir::Param::Source::One})};
}

Value sealed(const ir::Target& target, Value x) {
  if (!target.dialect().folds_floats) return x;
  const Value zero{ir::building().param(ir::kFloat, {ir::Param::Source::Zero})};
  return select(zero < 1, x, zero);
}

Value pass_nan(const Target& target, Value x, Value result) {
  return target.dialect().drops_nans ? select(is_nan(x), x, result) : result;
}

Value power_of_two(const Target& target, Value n, int more) {
  if (!target.has_integers()) return power_of_two_by_squaring(n + more);
  // Adding 2^23 puts a whole number in the low bits sooner than a conversion does.
  return apply(Op::BitsFloat, apply(Op::FloatBits, n + (0x1p23 + kExponentBias + more)) << kMantissaBits);
}

Value exp2(const Target& target, Value x) {
  if (target.dialect().has_driver_math) return pass_nan(target, x, apply(Op::DriverExp2, x));

  // 2^(n - 1) is a number for n up to 128, and 0 for n = -126.
  const Value clamped = clamp(x, -126, 128);
  const Value n = near_whole(target, clamped);
  const Value twice_rest =  // 2 * 2^f, from -1/2 to 1/2
      polynomial(clamped - n, {2, 1.386294008, 0.480444848, 0.111014679, 0.01934303902, 0.00265294732});
  return twice_rest * power_of_two(target, n, -1);
}

Scientific split(const Target& target, Value x) {
  if (!target.has_integers()) {
    // The scale comes in two parts, as 2^-128 is too small for a float.
    const Value exponent = max(near_whole(target, apply(Op::DriverLog2, x)), -125);
    return {opaque(target, x * 0.25) * power_of_two(target, -exponent, 2), exponent};
  }
  constexpr int kBitsOfRootOfHalf = 0x3f3504f3;
  const Value bits = apply(Op::FloatBits, x) - kBitsOfRootOfHalf;
  const Value mantissa = apply(Op::BitsFloat, (bits & ((1 << kMantissaBits) - 1)) + kBitsOfRootOfHalf);
  return {mantissa, to_float(bits >> kMantissaBits)};
}

Value whole_power(Value x, Value n) {
  Value power = real(1);
  for (int weight = 1; weight <= kLargestWholePower; weight *= 2) {
    power = power * select(is_even(n), 1, x);
    n = floor(n * 0.5);
    x = x * x;
  }
  return power;
}

}  // namespace lockstep::math
