#pragma once

#include "ir/function.h"
#include "ir/target.h"

namespace lockstep::passes {

/// Converts the yields as a store into a typed array of `element` does. Where floats hold the
/// integers, one that they cannot hold is a LostBits fault.
void convert_cells(ir::Function& fn, const ir::Target& target, ir::Element element);

}  // namespace lockstep::passes
