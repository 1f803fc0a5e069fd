#pragma once

#include "math/float_word.h"

namespace lockstep::math {

/// BitAnd, BitOr, BitXor, Shl, Shr, ShrU, Imul or Clz (which ignores `b`), exact in all 32 bits.
FloatWord apply_bit_operator(ir::Op op, const FloatWord& a, const FloatWord& b);

}  // namespace lockstep::math
