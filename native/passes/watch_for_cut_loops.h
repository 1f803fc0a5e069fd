#pragma once

#include "ir/function.h"

namespace lockstep::passes {

/// The most turns that llvmpipe lets all of a shader's loops make together.
inline constexpr double kTurnsBeforeCut = 65'535;

/// Adds a short loop that runs last, and reports fault `site` if it does not finish: once a driver has
/// cut one loop, it lets every later one make a single turn. Run after `yield_faults`.
void watch_for_cut_loops(ir::Function& fn, int site);

}  // namespace lockstep::passes
