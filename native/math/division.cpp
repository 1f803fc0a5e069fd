#include <algorithm>
#include <cmath>

#include "math/primitives.h"

// A GPU's division may be off by 2.5 ulp, so 21 / 7 need not be 3 there, nor its floor.
namespace lockstep::math {
namespace {

using analysis::kExactFloat;

/// Below this, the error of a quotient is less than a third of 1.
constexpr double kSmall = 0x1p20;

/// Raises a quotient past that error.
constexpr double kSlack = 0x1p-20;

bool is_power_of_two(const Bounded& x) {
  int exponent = 0;
  return x.range.is_constant() && std::abs(std::frexp(x.range.lo, &exponent)) == 0.5 &&
         std::abs(exponent) < 100;
}

bool has_small_quotient(const Bounded& a, const Bounded& b) {
  const double least_divisor = std::max({b.range.lo, -b.range.hi, b.range.whole ? 1.0 : 0.0});
  return std::min(a.range.magnitude(), kExactFloat) <= kSmall * least_divisor;
}

Bounded magnitude(const Bounded& x) {
  if (x.range.lo >= 0) return x;
  return {abs(x.value), range_of(ir::Op::Abs, ir::Kind::Float, x.range, {})};
}

/// Correctly rounded, on a target that can. Drivers turn a constant divisor into its reciprocal.
Value divide(const Target& target, Value a, Value b) { return a / (b.constant() ? opaque(target, b) : b); }

/// The whole number nearest to a / b, and what it leaves of `a`. Exact for whole operands up to 2^24.
struct Division {
  Value quotient;
  Value rest;
};

Division divide_to_nearest(const Target& target, Value a, Value b) {
  const Value most = trunc(a / b * (1 - kSlack));  // never too many, so its product is exact
  const Value rest = opaque(target, a - most * b);
  const Value more = near_whole(target, rest / b);
  return {most + more, rest - more * b};
}

/// Whether half a unit on the dividend moves the quotient clear of every whole number.
bool is_small_and_whole(const Bounded& a, const Bounded& b) {
  return a.range.is_whole_within(-kSmall, kSmall) && b.range.is_whole_within(0, kExactFloat);
}

/// For whole operands up to 2^24, with `b` above 0 and `a` not below.
Value whole_rem(const Target& target, const Bounded& a, const Bounded& b) {
  if (a.range.hi <= kSmall) return a.value - floor((a.value + 0.5) / b.value) * b.value;
  if (target.rounds_correctly()) return a.value - floor(divide(target, a.value, b.value)) * b.value;
  const Value rest = divide_to_nearest(target, a.value, b.value).rest;
  return rest + select(rest < 0, b.value, 0);
}

/// For positive operands whose quotient is below 2^11. The divisor is split into halves of 12 bits
/// (after Veltkamp, at a scale that cannot overflow), so that each product is exact.
Value short_rem(const Target& target, Value a, Value b) {
  const Value spread = opaque(target, b * (4097 * 0x1p-13));
  const Value high = opaque(target, (spread - opaque(target, spread - b * 0x1p-13)) * 0x1p13);
  const Value low = opaque(target, b - high);
  const Value times = floor(a / b * (1 + kSlack));  // right, or one too many
  const Value rest = opaque(target, opaque(target, a - times * high) - times * low);
  return rest + select(rest < 0, b, 0);
}

/// Long division, for any positive, finite operands. The divisor is always `b` times a power of 256, so
/// taking it off leaves the remainder as it was. It first grows until `short_rem` can take it, and then
/// shrinks. The turns are counted as well, so that their cost is known and no driver's arithmetic can make
/// them endless.
Value long_rem(const Target& target, Value a, Value b) {
  constexpr double kMostTurns = 66;  // a quotient of floats has at most 254 bits
  ir::Builder& builder = ir::building();
  const ir::Ids carried = builder.begin_loop({a.id, b.id, builder.real(0)});
  const Value rest = {carried[0]};
  const Value divisor = {carried[1]};
  const Value turn = {carried[2]};
  const Value has_turns = turn < kMostTurns;
  builder.break_if((!(has_turns && rest >= b)).id, {rest.id});
  const Value must_grow = rest * 0x1p-10 >= divisor;
  const Value next_rest = select(must_grow, rest, short_rem(target, rest, divisor));
  const Value next_divisor = divisor * select(must_grow, 0x1p8, 0x1p-8);
  return {builder.end_loop({next_rest.id, next_divisor.id, (turn + 1).id})[0]};
}

Value rem_by_power_of_two(Value a, double size) {
  if (size < 1) a = a - trunc(a);  // or the quotient could overflow
  return a - trunc(a * (1 / size)) * size;
}

}  // namespace

Value quotient(const Target& target, const Bounded& a, const Bounded& b) {
  if (is_power_of_two(b)) return a.value * (1 / b.range.lo);
  if (target.rounds_correctly()) return divide(target, a.value, b.value);

  const Value estimate = a.value / b.value;
  Value whole = near_whole(target, estimate);
  if (!has_small_quotient(a, b)) whole = whole + near_whole(target, (a.value - whole * b.value) / b.value);
  return select(equal(whole * b.value, a.value), whole, estimate);
}

Value floor_div(const Target& target, const Bounded& a, const Bounded& b) {
  if (is_power_of_two(b) || target.rounds_correctly()) return floor(quotient(target, a, b));
  if (is_small_and_whole(a, b) && !b.range.includes(0)) return floor((a.value + 0.5) / b.value);

  const Value dividend = negate_if(b.value < 0, a.value);
  const Value divisor = magnitude(b).value;
  const auto [whole, rest] = divide_to_nearest(target, dividend, divisor);

  // The rounded product lets 1 / 0.1 reach 10, as in JavaScript. It misses only 2^24 + 1, which `rest` sees.
  const Value is_over = whole * divisor > dividend || rest <= -1;
  const Value estimate = dividend / divisor;
  const Value is_in_doubt = abs(estimate) > 0.5 && abs(estimate) < 2 * kExactFloat;
  return select(is_in_doubt, whole - select(is_over, 1, 0), floor(estimate));
}

Value rem(const Target& target, const Bounded& a, const Bounded& b) {
  if (is_power_of_two(b)) return rem_by_power_of_two(a.value, std::abs(b.range.lo));

  const Bounded dividend = magnitude(a);
  const Bounded divisor = magnitude(b);
  const Value x = dividend.value;
  const Value y = divisor.value;
  const Value is_defined = x < kInfinity && y >= 0x1p-125;  // less is as good as 0

  const auto for_wholes = [&] { return whole_rem(target, dividend, divisor); };
  const auto for_small_quotients = [&] { return short_rem(target, x, y); };
  const auto for_any = [&] { return long_rem(target, select(is_defined, x, -1), y); };
  const auto for_large_quotients = [&] {
    return branch(is_whole(x) && is_whole(y) && x <= kExactFloat && y <= kExactFloat, for_wholes, for_any);
  };
  const bool are_whole =
      dividend.range.is_whole_within(0, kExactFloat) && divisor.range.is_whole_within(0, kExactFloat);
  const Value rest = are_whole
                         ? for_wholes()
                         : branch(x < y * 0x1p10 && y < 0x1p100, for_small_quotients, for_large_quotients);
  return select(is_defined, a.range.lo < 0 ? negate_if(a.value < 0, rest) : rest, kNan);
}

}  // namespace lockstep::math
