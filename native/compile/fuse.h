#pragma once

#include <optional>

#include "ir/function.h"

// Puts the code of one kernel into that of the next, so that the array between them is never written.

namespace lockstep::compile {

/// `lowered` in the shape that `fuse` takes. Nothing if a cell is more than a function of its place and of
/// the inputs: if it may fault, say, or draws random numbers.
std::optional<ir::Function> made_fusible(ir::Function lowered);

/// Makes `fn` compute what `consumer` would, if the inputs numbered `takes` of that were the result of `fn`,
/// on the same grid. The consumer's inputs follow those of `fn`, and those that it `takes` become Undefined.
///
/// Gives whether it did. That needs each cell to read only its own cell of them, so no work is done twice and
/// no read is out of range.
bool fuse(ir::Function& fn, const ir::Function& consumer, const std::vector<int>& takes);

}  // namespace lockstep::compile
