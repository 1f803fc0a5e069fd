#include "math/library.h"
#include "math/primitives.h"

namespace lockstep::math {
namespace {

/// Long division in base 2, for positive and finite operands. The divisor is always `b` times a power of two:
/// it first grows to within half of the rest, and then shrinks. So every difference is exact (Sterbenz).
Value long_rem(Value a, Value b) {
  ir::Builder& builder = ir::building();
  const ir::Ids carried = builder.begin_loop({a.id, b.id});
  const Value rest = {carried[0]};
  const Value divisor = {carried[1]};
  builder.break_if((!(rest >= b)).id, {rest.id});
  const Value must_grow = divisor * 2 <= rest;
  const Value fits = divisor <= rest;
  const Value next_rest = select(fits && !must_grow, rest - divisor, rest);
  const Value next_divisor = divisor * select(must_grow, 2, 0.5);
  return {builder.end_loop({next_rest.id, next_divisor.id})[0]};
}

}  // namespace

// From above, so that what rounds to zero keeps its sign.
Value round_double(Value x) {
  const Value above = apply(ir::Op::Ceil, x);
  return above - select(above - 0.5 > x, 1, 0);
}

Value rem_of_doubles(const Bounded& a, const Bounded& b) {
  const Value x = abs(a.value);
  const Value y = abs(b.value);
  const Value is_finite = x < kInfinity;
  const Value is_defined = is_finite && y > 0;
  const auto by_quotient = [&] { return x - floor(x / y) * y; };
  const auto by_loop = [&] { return long_rem(select(is_defined, x, -1), y); };

  int exponent = 0;
  const bool is_power_of_two =
      b.range.is_constant() && std::frexp(b.range.lo, &exponent) == 0.5 && exponent > 0;
  Value is_exact = max(x, y) < analysis::kExactDouble;
  if (!a.range.whole) is_exact = is_exact && is_whole(x);
  if (!b.range.whole) is_exact = is_exact && is_whole(y);
  const Value rest = is_power_of_two ? by_quotient() : branch(is_exact, by_quotient, by_loop);
  // The dividend gives the sign, even to a zero.
  const Value signed_rest = negate_if(a.value < 0, rest);
  return select(is_defined, select(equal(x, 0), a.value, signed_rest), kNan);
}

}  // namespace lockstep::math
