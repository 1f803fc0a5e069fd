#pragma once

#include "ir/function.h"

namespace lockstep::passes {

/// Makes a loop that walks along a row take four turns at a time, so that one fetch serves all four.
/// The turns keep their order, and the original loop follows for those left over.
/// The CPU loads one element as quickly as four, so there it is only for rows that differ from cell to cell.
/// Gives how many loops it changed.
int unroll_by_texel(ir::Function& fn, bool is_gpu);

}  // namespace lockstep::passes
