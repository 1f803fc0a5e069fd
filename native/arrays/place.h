#pragma once

#include "arrays/builtins.h"

namespace lockstep::arrays {

/// Writes `values` over the cells that `target` sees, at a cost that follows their number. It has the
/// target's shape and format, and is a kernel's result, a dense array in a storage of its own, or one cell
/// that is broadcast.
void place(BuiltinForms& forms, const runtime::Argument& values, const Array& target,
           runtime::Pending& pending);

}  // namespace lockstep::arrays
