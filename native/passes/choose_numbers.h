#pragma once

#include "ir/function.h"
#include "ir/target.h"

namespace lockstep::passes {

/// Replaces every Number with an Int, a Float or both, as `find_representations` says, and each operation
/// with the cheapest one that is as exact as JavaScript promises. The yields become `yield_kind`, but
/// for a status, which is Floats. Run after `guard_loads`, once the faults are resolved.
void choose_numbers(ir::Function& fn, const ir::Target& target, ir::Kind yield_kind = ir::Kind::Float);

}  // namespace lockstep::passes
