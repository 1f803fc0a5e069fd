#pragma once

#include "ir/function.h"

namespace lockstep::passes {

enum class TileOrder : uint8_t {
  RowByRow,
  ColumnByColumn,  ///< for a kernel that walks down an array's columns, which then stay in the cache
};

/// Makes `fn` a CPU kernel: loops over the rectangle of tiles that its Invocation arguments give,
/// and stores each yield in its output's buffer.
void launch_loops(ir::Function& fn, TileOrder order);

}  // namespace lockstep::passes
