#pragma once

#include <optional>

#include "ir/function.h"

namespace lockstep::glsl {

/// A value that is `first + step * turn` on each turn of `loop`, counting from 0. WebGL1 allows such a value
/// as the index of a local array, if it is written so. Any other index costs a search of the whole array.
struct TurnIndex {
  ir::Id loop;
  int first;
  int step;
};

std::optional<TurnIndex> as_turn_index(const ir::Function& fn, ir::Id index);

}  // namespace lockstep::glsl
