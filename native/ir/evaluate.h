#pragma once

#include <cstdint>

#include "ir/op.h"

namespace lockstep::ir {

/// JavaScript's ToInt32.
int32_t to_int32(double value);

/// `value` as a `kind` holds it: wrapped, rounded to float32 unless floats are doubles, or 0 or 1.
double narrow(Kind kind, double value, bool is_double = false);

/// One lane of an elementwise operation, with operands of `kind`. Narrow the result to its own kind.
double evaluate(Op op, Kind kind, double a, double b, double c);

}  // namespace lockstep::ir
