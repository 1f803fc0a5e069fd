#pragma once

#include "ir/function.h"
#include "ir/target.h"

namespace lockstep::passes {

/// Replaces Int divisions, which vector units and GPUs do slowly or not at all, with shifts and masks
/// where the divisor is a power of two, and with exact float arithmetic where the dividend is small.
void reduce_divisions(ir::Function& fn, const ir::Target& target);

}  // namespace lockstep::passes
