#pragma once

#include <limits>

#include "ir/op.h"

namespace lockstep::analysis {

inline constexpr double kInfinity = std::numeric_limits<double>::infinity();

/// Stands for "finite, but unbounded", so that an infinite bound always means an infinite value.
inline constexpr double kUnbounded = 1e150;

inline constexpr double kIntMin = -0x1p31;
inline constexpr double kIntMax = 0x1p31 - 1;
inline constexpr double kUintMax = 0x1p32 - 1;

/// Float32 holds every whole number up to here.
inline constexpr double kExactFloat = 0x1p24;

/// A double holds every whole number up to here.
inline constexpr double kExactDouble = 0x1p53;
/// What an Assume promises: from minus this, to below twice this. Eight such numbers add up to an int32.
inline constexpr double kAssumedInt = 0x1p27;

/// What a value can be, in any lane. A Bool is 0 or 1.
struct Range {
  double lo = -kInfinity;
  double hi = kInfinity;
  bool whole = false;  ///< whenever it is finite
  bool nan = true;
  bool minus_zero = false;  ///< it may be -0. Only doubles keep track of that: see double_range.h

  static Range of(double value);
  static Range wholes(double lo, double hi) { return {lo, hi, true, false}; }
  static Range any(ir::Kind kind);
  static Range assumed() { return wholes(-kAssumedInt, 2 * kAssumedInt - 1); }

  [[nodiscard]] bool is_constant() const { return lo == hi && !nan && !minus_zero; }
  [[nodiscard]] bool is(double value) const { return is_constant() && lo == value; }
  [[nodiscard]] bool includes(double value) const { return lo <= value && value <= hi; }
  [[nodiscard]] bool is_finite() const { return !nan && magnitude() < kInfinity; }
  [[nodiscard]] bool is_whole_within(double min, double max) const {
    return whole && !nan && !minus_zero && lo >= min && hi <= max;
  }
  [[nodiscard]] bool is_int32() const { return is_whole_within(kIntMin, kIntMax); }
  [[nodiscard]] double magnitude() const { return -lo > hi ? -lo : hi; }

  bool operator==(const Range&) const = default;
};

Range join(const Range& a, const Range& b);

/// The range of an elementwise operation on operands of `kind`, float32 rounding included.
Range range_of(ir::Op op, ir::Kind kind, const Range& a, const Range& b);

}  // namespace lockstep::analysis
