#pragma once

#include "ir/function.h"
#include "ir/target.h"

namespace lockstep::passes {

/// Leaves in `fn.params` only those that the code reads, one for each use as a Float and then one for
/// each use as an Int, and gives how many are Floats. On WebGL, NaN and the infinities become
/// parameters too: GLSL has no way to write them that a driver must respect.
int number_params(ir::Function& fn, const ir::Target& target);

}  // namespace lockstep::passes
