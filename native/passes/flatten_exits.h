#pragma once

#include "ir/function.h"

namespace lockstep::passes {

/// Replaces Scope and Exit, which GLSL cannot say and masks cannot follow, with BreakIf and with Ifs
/// around the code that an exit skips. The flags it adds are locals: run `promote_locals` next.
void flatten_exits(ir::Function& fn);

}  // namespace lockstep::passes
