#pragma once

#include "analysis/range.h"
#include "ir/value.h"

namespace lockstep::passes {

/// A JavaScript number as an Int that holds its ToInt32, a Float that holds its float32, or both.
/// Together they pin down any whole number up to 2^53: the Int has the low bits and the Float the rest.
/// Half of the work is usually dead, and `remove_dead_code` drops it.
struct Exact {
  ir::Value bits = {};  ///< either may be empty, if the other says everything
  ir::Value real = {};
  analysis::Range range = {};
};

/// Each half, made from the other if need be.
ir::Value bits_of(const Exact& x);
ir::Value real_of(const Exact& x);

/// `op` is Add, Sub, Mul, Neg, Abs, Min, Max, Div, Rem, FloorDiv or a rounding; `range` is the result's.
/// It is exact where both operands are whole, and float32 arithmetic where they are not.
Exact exact_arithmetic(ir::Op op, const Exact& x, const Exact& y, const analysis::Range& range);

/// `op` is Less, LessEqual or Equal.
ir::Value exact_comparison(ir::Op op, const Exact& x, const Exact& y);

Exact exact_select(ir::Value condition, const Exact& x, const Exact& y, const analysis::Range& range);

}  // namespace lockstep::passes
