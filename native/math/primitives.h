#pragma once

#include <initializer_list>
#include <limits>
#include <numbers>

#include "math/library.h"

namespace lockstep::math {

using analysis::kInfinity;
using std::numbers::ln2;
using std::numbers::log2e;
using std::numbers::pi;

inline constexpr int kMantissaBits = 23;
inline constexpr int kExponentBias = 127;
inline constexpr double kNan = std::numeric_limits<double>::quiet_NaN();

inline Value real(double value) { return {ir::building().real(value)}; }

inline Value is_whole(Value x) { return equal(floor(x), x); }

/// The nearest whole number, or a close second: GLSL ES 1.00 has no instruction for it.
inline Value near_whole(const Target& target, Value x) {
  return target.has_integers() ? nearest(x) : floor(x + 0.5);
}

/// For a whole `x`.
inline Value is_even(Value x) { return is_whole(x * 0.5); }

inline Value clamp(Value x, double low, double high) { return min(max(x, low), high); }

inline Value negate_if(Value condition, Value x) { return select(condition, -x, x); }

/// coefficients[0] + coefficients[1] x + ...
Value polynomial(Value x, std::initializer_list<double> coefficients);

/// `x`, where a driver cannot regroup the sum that gave it with the sum that takes it.
Value opaque(const Target& target, Value x);

/// `x`, behind a choice that a driver cannot see through. It may regroup the factors of an `opaque` one.
Value sealed(const ir::Target& target, Value x);

/// `result`, or NaN if `x` is. For where NaN is promised and arithmetic may not carry it.
Value pass_nan(const Target& target, Value x, Value result);

/// Exactly 2^(n + more), for a whole sum from -126 to 127. For -127 it is as good as 0.
Value power_of_two(const Target& target, Value n, int more);

/// 2^x. It runs out to 0 and Infinity.
Value exp2(const Target& target, Value x);

/// mantissa * 2^exponent, with the mantissa between the square roots of 1/2 and 2.
struct Scientific {
  Value mantissa;
  Value exponent;
};

/// For a positive, finite `x`.
Scientific split(const Target& target, Value x);

/// log2(mantissa) for a mantissa of `split`, to within an ulp even near 1.
Value log2_of_mantissa(const Target& target, Value mantissa);

/// The largest exponent of `whole_power`. No higher power of a whole number is an int32.
inline constexpr int kLargestWholePower = 31;

/// x^n by squaring, so exact wherever the result can be.
Value whole_power(Value x, Value n);

/// `condition ? then() : otherwise()` as a branch, for sides that are too dear to compute both.
template <typename Then, typename Otherwise>
Value branch(Value condition, const Then& then, const Otherwise& otherwise) {
  if (const auto known = condition.constant()) return *known != 0 ? then() : otherwise();
  ir::building().begin_if(condition.id);
  ir::building().begin_else({then().id});
  return {ir::building().end_if({otherwise().id})[0]};
}

}  // namespace lockstep::math
