#include "math/primitives.h"

namespace lockstep::math {
namespace {

/// e^|x| / 2, which is finite for longer than e^|x| is.
Value half_exp(const Target& target, Value x) { return exp2(target, abs(x) * log2e - 1); }

}  // namespace

Value exp(const Target& target, Value x) {
  const Value power = exp2(target, x * log2e);
  return target.rounds_correctly() ? power : select(equal(x, 0), 1, power);
}

Value expm1(const Target& target, Value x) {
  const Value near_zero =  // from -1/2 to 1/2
      x * polynomial(x, {1, 0.499999821, 0.166661352, 0.0416689701, 0.00840240251, 0.00138757611});
  return select(abs(x) < 0.5, near_zero, exp2(target, x * log2e) - 1);
}

Value sinh(const Target& target, Value x) {
  const Value half = half_exp(target, x);
  const Value far = negate_if(x < 0, half - 0.25 / half);
  return select(abs(x) < 0.25, x * polynomial(x * x, {1, 1.0 / 6, 1.0 / 120}), far);
}

Value cosh(const Target& target, Value x) {
  const Value half = half_exp(target, x);
  return half + 0.25 / half;
}

Value tanh(const Target& target, Value x) {
  const Value far = 1 - 2 / (exp2(target, x * (2 * log2e)) + 1);
  return select(abs(x) < 0.125, x * polynomial(x * x, {1, -1.0 / 3, 2.0 / 15}), far);
}

}  // namespace lockstep::math
