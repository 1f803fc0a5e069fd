#pragma once

#include <string>

#include "ir/op.h"

namespace lockstep::ir {

// What every JavaScript engine has, and the bundle therefore leaves out. In WebAssembly these call the
// engine (bindings/engine_math.cpp); elsewhere, the C library.

/// The `Math` function of the same name as `op`, for which `is_engine_math` holds.
double call_math(Op op, double a, double b);

/// "d.ddde+x", with `decimals` digits after the point.
std::string to_exponential(double magnitude, int decimals);

}  // namespace lockstep::ir
