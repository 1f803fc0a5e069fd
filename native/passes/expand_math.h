#pragma once

#include "ir/function.h"
#include "ir/target.h"

namespace lockstep::passes {

/// Writes out every `is_library_math` operation, and Clz, in operations that `target` has. Where
/// its Sqrt is rough, that is written out too, around the rough one, so run this only once.
/// Run after `choose_numbers` and before `widen`: it takes and makes scalar code, with no locals.
void expand_math(ir::Function& fn, const ir::Target& target);

}  // namespace lockstep::passes
