#pragma once

#include "ir/function.h"

namespace lockstep::passes {

/// A workgroup of 64 tiles that suits the grid of `fn`: a square, unless the grid is too thin for one.
ir::Workgroup choose_workgroup(const ir::Function& fn);

/// Makes `fn` a compute shader. Invocation 0 and 1 are the column and the row of its tile, and may be past
/// the grid. It stores each output, and reports the first fault of the tile if it yields a status.
void launch_invocations(ir::Function& fn);

}  // namespace lockstep::passes
