#pragma once

#include "ir/function.h"
#include "ir/target.h"

namespace lockstep::passes {

/// Replaces every Number with an Int, a Float or both, as `find_representations` says, and each operation
/// with the cheapest one that is as exact as JavaScript promises. The yields become what is stored in
/// the format of `cells`, but for a status, which is Floats. Run after `guard_loads`, once the faults are
/// resolved.
void choose_numbers(ir::Function& fn, const ir::Target& target, ir::Format cells = ir::Format::Float32);

}  // namespace lockstep::passes
