#pragma once

#include "analysis/range.h"
#include "ir/target.h"
#include "ir/value.h"

/// JavaScript's `Math`, written once for every target, as scalar Float code that widens.
/// On a GPU it trusts + - and * to round correctly. It takes / sqrt, exp2 and log2 to be a few ulp off, as
/// the GLSL ES specifications allow, even where the true result is whole. web/docs/math.md states the
/// accuracy. Polynomials are minimax fits on the interval named beside them.
namespace lockstep::math {

using ir::Target;
using ir::Value;

Value exp(const Target& target, Value x);
Value expm1(const Target& target, Value x);

Value log(const Target& target, Value x);
Value log1p(const Target& target, Value x);
Value log2(const Target& target, Value x);
Value log10(const Target& target, Value x);

Value pow(const Target& target, Value x, Value y);
Value square_root(const Target& target, Value x);
Value cbrt(const Target& target, Value x);
Value hypot(const Target& target, Value x, Value y);

Value sin(const Target& target, Value x);
Value cos(const Target& target, Value x);
Value tan(const Target& target, Value x);
Value asin(const Target& target, Value x);
Value acos(const Target& target, Value x);
Value atan(const Target& target, Value x);
Value atan2(const Target& target, Value y, Value x);

Value sinh(const Target& target, Value x);
Value cosh(const Target& target, Value x);
Value tanh(const Target& target, Value x);
Value asinh(const Target& target, Value x);
Value acosh(const Target& target, Value x);
Value atanh(const Target& target, Value x);

Value round(const Target& target, Value x);
Value clz(const Target& target, Value x);  ///< on an Int

/// The draw after `drawn` others in this cell. It depends on the seed, the cell and `drawn` alone.
Value random(const Target& target, Value drawn);

/// An operand of a division, which is much cheaper where it is known to be small and whole.
struct Bounded {
  Value value;
  analysis::Range range;
};

Value quotient(const Target& target, const Bounded& a, const Bounded& b);
Value floor_div(const Target& target, const Bounded& a, const Bounded& b);
Value rem(const Target& target, const Bounded& a, const Bounded& b);

/// These two are for doubles, and give JavaScript's own bits. The engine computes the rest of `Math` for
/// those.
Value round_double(Value x);
Value rem_of_doubles(const Bounded& a, const Bounded& b);

}  // namespace lockstep::math
