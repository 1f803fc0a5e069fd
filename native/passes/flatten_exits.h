#pragma once

#include <optional>

#include "base/errors.h"
#include "ir/function.h"

namespace lockstep::passes {

/// Replaces Scope and Exit, which GLSL cannot say and masks cannot follow, with BreakIf and with Ifs
/// around the code that an exit skips. The flags it adds are locals: run `promote_locals` next.
/// Gives the reason, and leaves `fn` unusable, if a loop has no way out or the result nests too deep.
[[nodiscard]] std::optional<SourceError> flatten_exits(ir::Function& fn);

}  // namespace lockstep::passes
