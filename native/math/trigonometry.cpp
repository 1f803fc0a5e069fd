#include "math/primitives.h"

namespace lockstep::math {
namespace {

/// x - n * step, for a step of pi or pi / 2. Pi comes in three parts (after Cody and Waite), the
/// first two so short that their products are exact for n up to a million.
Value reduce(const Target& target, Value x, Value n, double step) {
  const double scale = step / pi;
  const Value coarse = opaque(target, x - n * (3 * scale));
  const Value fine = opaque(target, coarse - n * (0.140625 * scale));
  return fine - n * ((pi - 3.140625) * scale);
}

/// From -pi / 2 to pi / 2, as is `central_cos`. It is bent to end an ulp high, so that it reaches 1.
Value central_sin(Value x) {
  const Value square = x * x;
  return x + x * square * polynomial(square, {-0.166666597, 0.0083330553, -0.000198087786, 2.606e-06});
}

Value central_cos(Value x) {
  return polynomial(x * x, {1, -0.499999285, 0.0416638851, -0.00138550939, 2.3174407e-05});
}

/// A function that changes sign every pi. Past a few million the reduction fails, and the clamp holds it in.
Value wave(const Target& target, Value x, Value (*central)(Value)) {
  const Value half_turns = near_whole(target, x * (1 / pi));
  const Value height = clamp(central(reduce(target, x, half_turns, pi)), -1, 1);
  return negate_if(!is_even(half_turns), height);
}

/// The angle of (x, y), both of them at least 0.
Value first_quadrant(Value y, Value x) {
  const Value is_steep = y > x;
  const Value slope = select(is_steep, x, y) / select(is_steep, y, x);
  const Value angle =  // from 0 to 1
      slope * polynomial(slope * slope, {1, -0.333323926, 0.199742123, -0.140413091, 0.0996837988,
                                         -0.0602012686, 0.0247323848, -0.00482197246});
  return select(is_steep, pi / 2 - angle, angle);
}

/// sqrt(1 - x^2), written so that it loses nothing near 1.
Value other_leg(const Target& target, Value x) { return sqrt(opaque(target, 1 - x) * (x + 1)); }

}  // namespace

Value sin(const Target& target, Value x) { return wave(target, x, central_sin); }

Value cos(const Target& target, Value x) { return wave(target, x, central_cos); }

Value tan(const Target& target, Value x) {
  const Value quarter_turns = near_whole(target, x * (2 / pi));
  const Value rest = clamp(reduce(target, x, quarter_turns, pi / 2), -1.5, 1.5);
  const Value sine = central_sin(rest);
  const Value cosine = central_cos(rest);
  const Value is_level = is_even(quarter_turns);
  return select(is_level, sine, -cosine) / select(is_level, cosine, sine);
}

Value asin(const Target& target, Value x) {
  return select(abs(x) <= 1, negate_if(x < 0, first_quadrant(abs(x), other_leg(target, x))), kNan);
}

Value acos(const Target& target, Value x) {
  const Value angle = first_quadrant(other_leg(target, x), abs(x));
  return select(abs(x) <= 1, select(x < 0, pi - angle, angle), kNan);
}

Value atan(const Target& target, Value x) {
  return pass_nan(target, x, negate_if(x < 0, first_quadrant(abs(x), real(1))));
}

Value atan2(const Target& target, Value y, Value x) {
  const Value diagonal = select(equal(x, 0), 0, pi / 4);  // 0 / 0 and Infinity / Infinity have no slope
  const Value acute = select(equal(abs(x), abs(y)), diagonal, first_quadrant(abs(y), abs(x)));
  const Value angle = negate_if(y < 0, select(x < 0, pi - acute, acute));
  return pass_nan(target, abs(x) + abs(y), angle);
}

}  // namespace lockstep::math
