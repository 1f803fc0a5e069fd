#pragma once

#include "ir/function.h"

namespace lockstep::passes {

/// Makes every comparison, Min and Max of Floats treat NaN as JavaScript does, whatever the driver assumes.
/// GLSL lets `min` drop a NaN, and lets a compiler turn `!(x < y)` into `x >= y`, or `abs(x) >= 0` into true.
/// So each operand that ranges allow to be NaN gets an IsNan of its own, which is a test of its bits.
/// It needs a target with integers. Run after `simplify`, which would find the tests redundant.
void guard_nans(ir::Function& fn);

}  // namespace lockstep::passes
