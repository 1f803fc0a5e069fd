#pragma once

#include "compile/plan.h"

// How each target runs a recurrence. `Routine` says how the code is driven.

namespace lockstep::compile {

/// Chooses the history of `fn`, which is a scheduled recurrence, and adds the SweepInputs to its signature.
/// Throws a CallError if the history is too large.
Sweep prepare_sweep(ir::Function& fn, const Stages& stages);

/// On the CPU and WebGPU: the one plan that computes every cell in order. `fn` has its machine types.
Plan plan_sweep(const ir::Function& fn, const Stages& stages);

}  // namespace lockstep::compile
