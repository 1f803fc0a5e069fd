#pragma once

#include "ir/function.h"

namespace lockstep::passes {

/// For a target whose only numbers are floats: writes bit operators, Imul and Clz as arithmetic that is
/// exact in float32, with a LostBits fault wherever an operand or a result may not be.
/// Run on Numbers, after `simplify` and before `choose_numbers`. Bits that ranges exclude cost nothing.
void emulate_bit_operators(ir::Function& fn);

}  // namespace lockstep::passes
