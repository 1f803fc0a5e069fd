#pragma once

#include "ir/function.h"
#include "ir/target.h"

namespace lockstep::passes {

/// Converts the yields as a store into an Int32Array or a Uint32Array does. Where floats hold the
/// integers, one that they cannot hold is a LostBits fault.
void convert_cells_to_integers(ir::Function& fn, const ir::Target& target, bool is_unsigned);

}  // namespace lockstep::passes
