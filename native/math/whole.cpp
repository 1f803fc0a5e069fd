#include "math/primitives.h"

namespace lockstep::math {

// floor(x + 0.5) is wrong where the sum rounds: just under a half, and for odd numbers past 2^23.
Value round(const Target& /*target*/, Value x) {
  const Value below = floor(x);
  return below + select(x - below >= 0.5, 1, 0);
}

// The exponent of the number as a float, once the bit that could round it up is cleared.
Value clz(const Target& /*target*/, Value x) {
  const Value top = x & (apply(ir::Op::ShrU, x, 1) ^ -1);
  const Value exponent = apply(ir::Op::FloatBits, apply(ir::Op::UintToFloat, top)) >> kMantissaBits;
  return min(kExponentBias + 31 - exponent, 32);
}

}  // namespace lockstep::math
