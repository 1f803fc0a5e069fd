#pragma once

#include "lower/context.h"

// `this.cells`, the kernel's own result so far. It is an Object::Kind::Input, whose `input` is kOwnCells.

namespace lockstep::lower {

inline constexpr int kOwnCells = -1;

/// How many numbers a cell has. A read comes before the `return` that tells, so the first attempt to meet one
/// gets 0, and is thrown away.
int count_cell_components(Context& cx);

/// A component of the cell at `indices`, outermost first.
Id read_cell(Context& cx, const ir::Ids& indices, int component);

}  // namespace lockstep::lower
