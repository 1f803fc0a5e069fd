#pragma once

#include "ir/function.h"

// On WebGL a recurrence becomes ordinary kernels, which read the history as an array. A shader cannot read
// the texture that it draws to, so there are two histories, and each step reads one and draws to the other.

namespace lockstep::passes {

/// Gives the kernel of one step, whose `grid` is the history's. It computes the cells of `SweepInput::Step`,
/// and copies any other. Drawing the rows of this step and of the last brings a history up to date.
void draw_step(ir::Function& fn, const ir::Grid& grid);

/// Gives the kernel that makes the outputs, on `grid`, from the finished history. Whatever that does not
/// hold, such as a status or a kernel map's output, it computes once more.
void draw_outputs(ir::Function& fn, const ir::Grid& grid);

}  // namespace lockstep::passes
