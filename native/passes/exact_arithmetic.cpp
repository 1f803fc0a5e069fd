#include "passes/exact_arithmetic.h"

namespace lockstep::passes {
namespace {

using namespace ir;
using analysis::kIntMin;
using analysis::kUintMax;
using analysis::Range;

constexpr double kTwo32 = 0x1p32;

// Above this, a float32's error can hide a multiple of 2^32; and JavaScript is no longer exact either.
constexpr double kLargestExact = analysis::kExactDouble;

Value truth(bool value) { return {building().boolean(value)}; }

Value truncate_and_wrap(Value real, const Range& range) {
  if (range.lo >= kIntMin && range.hi < -kIntMin - 128)
    return to_int(range.nan ? select(is_nan(real), 0, real) : real);
  const Value whole = range.whole ? real : trunc(real);
  const Value low = whole - nearest(whole * (1 / kTwo32)) * kTwo32;
  const Value is_top = low >= -kIntMin;
  const Value bits = to_int(select(is_top, kIntMin, low));
  // The test keeps NaN and Infinity out. Large floats are multiples of 2^32 anyway.
  return select(abs(real) < (building().fn.signature.is_double ? 0x1p90 : 0x1p60), bits, 0);
}

// The whole number nearest `estimate` that has these low bits. The float is summed so as to round once.
Exact pin_down(Value bits, Value estimate, const Range& range) {
  if (range.is_int32()) return {bits, {}, range};
  if (range.is_whole_within(0, kUintMax)) return {bits, apply(Op::UintToFloat, bits), range};
  const Value high = to_float(bits & ~0xffff);
  const Value wraps = nearest((estimate - high) * (1 / kTwo32));
  const Value upper = wraps * kTwo32 + high;
  return {bits, upper + to_float(bits & 0xffff), range};
}

Value is_whole(const Exact& x) {
  Value result = truth(true);
  if (!x.range.whole) result = equal(real_of(x), floor(real_of(x)));
  return x.range.is_finite() ? result : abs(real_of(x)) < kLargestExact && result;
}

// `whole` if `condition` holds, else the float32 result.
Exact or_float(Value condition, const Exact& whole, Value real, const Range& range) {
  return condition.constant() == 1 ? whole : exact_select(condition, whole, {{}, real, range}, range);
}

Exact ring_operation(Op op, const Exact& x, const Exact& y, const Range& range) {
  const Value x_real = real_of(x);
  const Value estimate = apply(op, x_real, real_of(y));
  const Value x_bits = bits_of(x);
  const Exact whole = pin_down(apply(op, x_bits, bits_of(y)), estimate, range);
  const Value x_is_whole = is_whole(x);
  return or_float(x_is_whole && is_whole(y), whole, estimate, range);
}

// If the quotient is whole, what float32's guess at it leaves over is a small multiple of the divisor.
Exact quotient(const Exact& x, const Exact& y, const Range& range) {
  const Range wide = Range::wholes(-kLargestExact, kLargestExact);
  const Value x_real = real_of(x);
  const Value y_real = real_of(y);
  const Value estimate = apply(Op::Quotient, x_real, y_real);
  const Value guess = truncate_and_wrap(nearest(estimate), wide);
  const Value y_bits = bits_of(y);
  const Value taken = guess * y_bits;
  const Value rest = bits_of(x) - taken;
  const Value more = to_int(nearest(to_float(rest) / y_real));
  Value is_exact = equal(more * y_bits, rest);
  is_exact = is_exact && abs(y_real) < kTwo32;
  is_exact = is_exact && abs(estimate) < kLargestExact;
  is_exact = is_exact && is_whole(x);
  is_exact = is_exact && is_whole(y);
  return or_float(is_exact, pin_down(guess + more, estimate, wide), estimate, range);
}

Exact negated_if(Value condition, const Exact& x, const Range& range) {
  const Value bits = select(condition, -bits_of(x), bits_of(x));
  return {bits, select(condition, -real_of(x), real_of(x)), range};
}

Value is_negative(const Exact& x) {
  if (x.range.lo >= 0) return truth(false);
  return x.range.is_int32() ? bits_of(x) < 0 : real_of(x) < 0;
}

struct Division {
  Exact quotient;
  Exact remainder;
};

Division divide_uints(const Exact& x, const Exact& y) {
  const Value quotient = apply(Op::QuotU, x.bits, y.bits);
  const Value remainder = apply(Op::RemU, x.bits, y.bits);
  const Exact first{quotient, apply(Op::UintToFloat, quotient)};
  return {first, {remainder, apply(Op::UintToFloat, remainder)}};
}

// Long division, with float32 quotients as its digits: each is right to 21 bits, so three are enough,
// and one correction. This is what makes `(seed * 16807) % 2147483647` come out as in JavaScript.
Division divide_long(const Exact& x, const Exact& y) {
  const Range wide = Range::wholes(-kLargestExact, kLargestExact);
  Exact rest = x;
  Value quotient{building().integer(0)};
  const auto subtract = [&](Value digit) {
    const Value digit_bits = truncate_and_wrap(digit, wide);
    const Value bits = rest.bits - digit_bits * y.bits;
    rest = pin_down(bits, rest.real - digit * y.real, wide);
    quotient = quotient + digit_bits;
  };
  for (int digit = 0; digit < 3; ++digit) subtract(floor(rest.real / y.real));
  const Value is_over = select(exact_comparison(Op::Less, rest, y), 0, 1);
  subtract(select(rest.real < 0, -1, is_over));
  return {pin_down(quotient, x.real / y.real, wide), rest};
}

// Of magnitudes. Only the cells that need long division pay for it.
Division divide(const Exact& x, const Exact& y) {
  if (x.range.magnitude() <= kUintMax && y.range.magnitude() <= kUintMax) return divide_uints(x, y);
  Builder& b = building();
  const auto parts = [](const Division& d) {
    return Ids{d.quotient.bits.id, d.quotient.real.id, d.remainder.bits.id, d.remainder.real.id};
  };
  b.begin_if((max(x.real, y.real) < kTwo32).id);
  b.begin_else(parts(divide_uints(x, y)));
  const Ids ids = b.end_if(parts(divide_long(x, y)));
  return {{{ids[0]}, {ids[1]}}, {{ids[2]}, {ids[3]}}};
}

Exact division(Op op, const Exact& x, const Exact& y, const Range& range) {
  const Value x_is_negative = is_negative(x);
  const Value y_is_negative = is_negative(y);
  const auto magnitude = [](const Exact& of, Value negative) {
    return negated_if(negative, of, Range::wholes(0, of.range.magnitude()));
  };
  const Exact dividend = magnitude(x, x_is_negative);
  const Exact divisor = magnitude(y, y_is_negative);

  Value is_exact = is_whole(x);
  is_exact = is_exact && is_whole(y);
  if (y.range.includes(0)) is_exact = is_exact && divisor.real > 0;
  if (dividend.range.hi > kLargestExact) is_exact = is_exact && dividend.real < kLargestExact;
  if (divisor.range.hi > kLargestExact) is_exact = is_exact && divisor.real < kLargestExact;

  Builder& b = building();
  const bool has_fallback = is_exact.constant() != 1;
  if (has_fallback) b.begin_if(is_exact.id);
  const auto [quotient, remainder] = divide(dividend, divisor);
  Exact result = negated_if(x_is_negative, remainder, range);
  if (op == Op::FloorDiv) {
    const Value differ = !equal(x_is_negative, y_is_negative);
    const Value rounds_away = differ && remainder.real > 0;
    const Value away = select(rounds_away, 1, 0, Kind::Int);
    result = negated_if(differ, quotient, range);
    if (rounds_away.constant() != 0) result = pin_down(result.bits - away, result.real, range);
  }
  if (!has_fallback) return result;

  const Id bits = bits_of(result).id;
  b.begin_else({bits, real_of(result).id});
  const Value x_real = real_of(x);
  const Value real = apply(op, x_real, real_of(y));
  const Ids ids = b.end_if({truncate_and_wrap(real, range).id, real.id});
  return {{ids[0]}, {ids[1]}, range};
}

}  // namespace

Value bits_of(const Exact& x) {
  if (x.bits.id != kNone) return x.bits;
  return x.range.is_int32() ? to_int(x.real) : truncate_and_wrap(x.real, x.range);
}

Value real_of(const Exact& x) {
  return x.real.id == kNone || (x.bits.id != kNone && x.range.is_int32()) ? to_float(x.bits) : x.real;
}

Exact exact_select(Value condition, const Exact& x, const Exact& y, const Range& range) {
  const Value x_bits = bits_of(x);
  const Value bits = select(condition, x_bits, bits_of(y));
  const Value x_real = real_of(x);
  return {bits, select(condition, x_real, real_of(y)), range};
}

// Whole numbers with the same float32 are close, so the difference of their low bits is theirs.
Value exact_comparison(Op op, const Exact& x, const Exact& y) {
  const Value x_real = real_of(x);
  const Value y_real = real_of(y);
  const Value x_bits = bits_of(x);
  const Value difference = x_bits - bits_of(y);
  const Value is_tie = equal(x_real, y_real);
  const Value by_bits = is_tie && apply(op, difference, 0);
  return op == Op::Equal ? by_bits : x_real < y_real || by_bits;
}

Exact exact_arithmetic(Op op, const Exact& x, const Exact& y, const Range& range) {
  switch (op) {
    case Op::Add:
    case Op::Sub:
    case Op::Mul: return ring_operation(op, x, y, range);
    case Op::Div: return quotient(x, y, range);
    case Op::Neg: return negated_if(truth(true), x, range);
    case Op::Abs: return negated_if(is_negative(x), x, range);
    case Op::Min:
    case Op::Max: {
      const Value wins = op == Op::Min ? exact_comparison(Op::Less, x, y) : exact_comparison(Op::Less, y, x);
      return exact_select(x.range.nan ? wins || is_nan(real_of(x)) : wins, x, y, range);
    }
    case Op::Rem:
    case Op::FloorDiv: return division(op, x, y, range);
    default: {
      const Value is_rounded = is_whole(x);
      return or_float(is_rounded, x, apply(op, real_of(x)), range);
    }
  }
}

}  // namespace lockstep::passes
